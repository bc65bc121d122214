# Non-player characters. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 9} #@ osrs, rs2 -487
  - {volume: 18, child_bits: 7} #@ rs2 488-
label: name
types:
  model: [u16, ref: model] #@ osrs, rs2 -680
  model: [bigsmart, ref: model] #@ rs2 681-
  model_or_none: [id16, ref: model] #@ rs2 491-680
  model_or_none: [bigsmart, ref: model] #@ rs2 681-
  seq: [u16, ref: seq] #@ osrs, rs2 -529
  wide_model: [i32, ref: model] #@ osrs 237-
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  npc_or_none: [id16, ref: npc]
  sound_or_none: [id16, ref: synth] #@ rs2 491-530
  sound_or_none: [id16, ref: synth, ref_by: {sounds_are_samples: {true: sample}}] #@ rs2 531-
  cursor: [u16, ref: cursor] #@ rs2 491-
  sprite: [u16, ref: sprite] #@ rs2 531-680
  sprite: [bigsmart, ref: sprite] #@ rs2 681-
  cursor_or_none: [id16, ref: cursor] #@ rs2 668-
  option: [u8+1, max: 5] #@ osrs 237-
opcodes:
  1: {models: [list, u8, model]} #@ osrs, rs2 -490
  1: {models: [list, u8, model_or_none]} #@ rs2 491-
  2: {name: text}
  12: {size: u8}
  13: {idle_anim: seq} #@ osrs, rs2 -529
  14: {walk_anim: seq} #@ osrs, rs2 -529
  15: {turn_left_anim: seq} #@ osrs, rs2 -529
  16: {turn_right_anim: seq} #@ osrs, rs2 -529
  17: {walk_anims: {forward: seq, back: seq, left: seq, right: seq}} #@ osrs, rs2 -529
  18: {category: u16} #@ osrs 195-
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]} #@ osrs, rs2 436-
  42: {recolor_palette: [list, u8, i8]} #@ rs2 491-
  44: {recolor_slots: u16} #@ rs2 668-
  45: {retexture_slots: u16} #@ rs2 668-
  60: {heads: [list, u8, model]}
  61: {wide_models: [list, u8, wide_model]} #@ osrs 237-
  62: {wide_heads: [list, u8, wide_model]} #@ osrs 237-
  74: {attack: u16} #@ osrs 223-
  75: {defence: u16} #@ osrs 223-
  76: {strength: u16} #@ osrs 223-
  77: {hitpoints: u16} #@ osrs 223-
  78: {ranged: u16} #@ osrs 223-
  79: {magic: u16} #@ osrs 223-
  93: {not_on_minimap: flag}
  95: {combat_level: u16}
  97: {resize_horizontal: u16}
  98: {resize_vertical: u16}
  99: {always_on_top: flag}
  100: {ambient: i8}
  101: {contrast: i8}
  102: {head_icon: u16} #@ osrs -209, rs2
  102: {head_icons: [mask, {sprite: [bigsmart, ref: sprite], frame: smart-1}]} #@ osrs 210-
  103: {turn_speed: u16}
  106: {multi: {varbit: varbit_or_none, varp: varp_or_none, npcs: [list, u8+1, npc_or_none]}}
  107: {inactive: flag}
  109: {no_walk_smoothing: flag} #@ osrs, rs2 436-
  111: {follower: flag} #@ osrs 2-219
  111: {always_at_bottom: flag} #@ osrs 233-
  111: {no_shadow: flag} #@ rs2 469-
  112: {health_bar_segments: u8} #@ osrs 2-139
  113: {shadow_colors: {outer: hsl, inner: hsl}} #@ rs2 469-
  114: {shadow_alphas: {outer: i8, inner: i8}} #@ rs2 469-
  114: {run_anim: seq} #@ osrs 205-
  115: {run_anims: {forward: seq, back: seq, left: seq, right: seq}} #@ osrs 205-
  115: {ground_size: {width: u8, length: u8}} #@ rs2 469-620
  116: {crawl_anim: seq} #@ osrs 205-
  117: {crawl_anims: {forward: seq, back: seq, left: seq, right: seq}} #@ osrs 205-
  118: {multi_with_default: {varbit: varbit_or_none, varp: varp_or_none, default: npc_or_none, npcs: [list, u8+1, npc_or_none]}} #@ osrs 115-, rs2 491-
  119: {movement: i8} #@ rs2 491-
  121: {model_offsets: [list, u8, {index: u8, x: i8, y: i8, z: i8}]} #@ rs2 491-
  122: {follower: flag} #@ osrs 220-
  122: {health_bar: [u16, ref: sprite]} #@ rs2 491-741
  123: {low_priority_ops: flag} #@ osrs 220-
  123: {overlay_height: u16} #@ rs2 491-
  124: {overlay_height: u16} #@ osrs 223-
  125: {spawn_direction: i8} #@ rs2 491-
  126: {footprint_size: u16} #@ osrs 231-
  126: {map_function: u16} #@ rs2 491-620
  127: {bas: [u16, ref: bas]} #@ rs2 491-
  128: {move_speed: u8} #@ rs2 491-
  129: {flag129: flag} #@ osrs 234-
  130: {idle_during_anim: flag} #@ osrs 236-
  134: {move_sounds: {idle: sound_or_none, crawl: sound_or_none, walk: sound_or_none, run: sound_or_none, range: u8}} #@ rs2 491-
  135: {cursor1: {option: u8+1, cursor: cursor}} #@ rs2 491-
  136: {cursor2: {option: u8+1, cursor: cursor}} #@ rs2 491-
  137: {attack_cursor: cursor} #@ rs2 491-
  138: {cover_marker: sprite} #@ rs2 531-
  139: {timer_bar: sprite} #@ rs2 531-741
  140: {sound_volume: u8} #@ rs2 531-
  141: {follower: flag} #@ rs2 531-
  142: {map_icon: [u16, ref: mapelement]} #@ rs2 531-
  143: {always_at_bottom: flag} #@ rs2 531-
  145: {hide_on_overlap: flag} #@ osrs 235-
  146: {overlap_color: hsl} #@ osrs 235-
  147: {flag147: flag} #@ osrs 236-
  148: {sound: {sound: [u16, ref: synth], range: u8, full_range: u8}} #@ osrs 238-
  149: {sound_curve: u8} #@ osrs 238-
  150: {sound_fade: {in_curve: u8, in_time: u16, out_curve: u8, out_time: u16}} #@ osrs 238-
  150: {members_op1: text} #@ rs2 531-
  151: {cross_world_sound: u8} #@ osrs 238-
  151: {members_op2: text} #@ rs2 531-
  152: {random_sound: {min_delay: u16, max_delay: u16, range: u8, full_range: u8, sounds: [list, u8, [u16, ref: synth]]}} #@ osrs 238-
  152: {members_op3: text} #@ rs2 531-
  153: {members_op4: text} #@ rs2 531-
  154: {members_op5: text} #@ rs2 531-
  155: {tint: {hue: i8, saturation: i8, lightness: i8, amount: i8}} #@ rs2 531-
  158: {attack_op_moves: flag} #@ rs2 531-
  159: {attack_op_stays: flag} #@ rs2 531-
  160: {quests: [list, u8, [u16, ref: quest]]} #@ rs2 531-
  162: {sounds_are_samples: flag} #@ rs2 531-
  163: {pick_size: u8} #@ rs2 531-
  164: {sound_rate: {min: u16, max: u16}} #@ rs2 622-
  165: {pick_size_shift: u8} #@ rs2 622-
  168: {sound_full_range: u8} #@ rs2 622-
  169: {no_color_jitter: flag} #@ rs2 668-
  170: {op_cursor1: cursor_or_none} #@ rs2 668-
  171: {op_cursor2: cursor_or_none} #@ rs2 668-
  172: {op_cursor3: cursor_or_none} #@ rs2 668-
  173: {op_cursor4: cursor_or_none} #@ rs2 668-
  174: {op_cursor5: cursor_or_none} #@ rs2 668-
  175: {op_cursor6: cursor_or_none} #@ rs2 668-
  249: {params: params} #@ osrs 136-, rs2 491-
  251: {subop: [{option: option, subop: u8, text: text}, repeats: true]} #@ osrs 237-
  252: {multi_op: [{option: option, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]} #@ osrs 237-
  253: {multi_subop: [{option: option, subop: u16, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]} #@ osrs 237-

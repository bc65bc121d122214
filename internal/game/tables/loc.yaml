# Scenery. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 6} #@ osrs, rs2 -487
  - {volume: 16, child_bits: 8} #@ rs2 488-
label: name
types:
  model: [u16, ref: model] #@ osrs, rs2 -680
  model: [bigsmart, ref: model] #@ rs2 681-
  wide_model: [i32, ref: model] #@ osrs 237-
  seq_or_none: [id16, ref: seq] #@ osrs, rs2 -680
  seq_or_none: [bigsmart, ref: seq] #@ rs2 681-
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  loc_or_none: [id16, ref: loc] #@ osrs, rs2 -680
  loc_or_none: [bigsmart, ref: loc] #@ rs2 681-
  sound: [u16, ref: synth] #@ osrs, rs2 -530
  sound: [u16, ref: synth, ref_by: {sound_is_sample: {true: sample}}] #@ rs2 531-
  random_sound: sound #@ osrs, rs2 -530
  random_sound: [u16, ref: synth, ref_by: {random_sounds_are_samples: {true: sample}}] #@ rs2 531-
  cursor: [u16, ref: cursor] #@ rs2 491-
  option: [u8+1, max: 5] #@ osrs 237-
opcodes:
  1: {shaped_models: [list, u8, {model: model, shape: u8}, repeats: true]} #@ osrs, rs2 -581
  1: {shapes: [list, u8, {shape: i8, models: [list, u8, model]}]} #@ rs2 582-
  2: {name: text}
  5: {models: [list, u8, model, max: 4, why: the client crashes when it joins them, repeats: true]} #@ osrs, rs2 -581
  5: {shapes_by_detail: {high: [list, u8, {shape: i8, models: [list, u8, model]}], low: [list, u8, {shape: i8, models: [list, u8, model]}]}} #@ rs2 582-741
  6: {wide_shaped_models: [list, u8, {model: wide_model, shape: u8}, repeats: true]} #@ osrs 237-
  7: {wide_models: [list, u8, wide_model, max: 4, why: the client crashes when it joins them, repeats: true]} #@ osrs 237-
  14: {width: u8}
  15: {length: u8}
  17: {no_block_walk: flag}
  18: {no_block_range: flag}
  19: {active: u8}
  21: {follow_ground: flag}
  22: {share_light: flag}
  23: {occlude: flag}
  24: {anim: seq_or_none}
  27: {block_walk: flag} #@ osrs, rs2 436-
  28: {wall_width: u8}
  29: {ambient: i8}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  39: {contrast: i8}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]} #@ osrs, rs2 436-
  42: {recolor_palette: [list, u8, i8]} #@ rs2 491-
  44: {recolor_slots: u16} #@ rs2 668-
  45: {retexture_slots: u16} #@ rs2 668-
  60: {map_function: [u16, frame_of: mapfunction]} #@ osrs -143, rs2 -620
  61: {category: u16} #@ osrs 197-
  62: {mirror: flag}
  64: {no_shadow: flag}
  65: {resize_x: u16}
  66: {resize_y: u16}
  67: {resize_z: u16}
  68: {map_scene: [u16, frame_of: mapscene]} #@ osrs, rs2 -529
  69: {blocked_sides: u8}
  70: {offset_x: i16}
  71: {offset_y: i16}
  72: {offset_z: i16}
  73: {force_decor: flag}
  74: {break_route_finding: flag}
  75: {raise_objs: u8}
  77: {multi: {varbit: varbit_or_none, varp: varp_or_none, locs: [list, u8+1, loc_or_none]}}
  78: {sound: {sound: sound, range: u8}} #@ osrs -219, rs2
  78: {sound: {sound: sound, range: u8, full_range: u8}} #@ osrs 220-
  79: {random_sound: {min_delay: u16, max_delay: u16, range: u8, sounds: [list, u8, random_sound]}} #@ osrs -219, rs2
  79: {random_sound: {min_delay: u16, max_delay: u16, range: u8, full_range: u8, sounds: [list, u8, random_sound]}} #@ osrs 220-
  81: {tree_skew: u8} #@ osrs, rs2 436-
  82: {map_icon: [u16, ref: mapelement]} #@ osrs 140-
  82: {textured_only: flag} #@ rs2 469-
  83: {flag83: flag} #@ rs2 469-529
  84: {value84: i16} #@ rs2 469-529
  85: {value85: i16} #@ rs2 469-529
  86: {value86: i16} #@ rs2 469-529
  87: {value87: u16} #@ rs2 469-529
  88: {no_hard_shadow: flag} #@ rs2 469-
  89: {no_random_frame: flag} #@ osrs 193-, rs2 469-
  90: {keep_anim_on_change: flag} #@ osrs 221-
  90: {flag90: flag} #@ rs2 469-620
  91: {sound_curve: u8} #@ osrs 232-
  91: {members: flag} #@ rs2 491-
  92: {multi_with_default: {varbit: varbit_or_none, varp: varp_or_none, default: loc_or_none, locs: [list, u8+1, loc_or_none]}} #@ osrs 115-, rs2 491-
  93: {sound_fade: {in_curve: u8, in_time: u16, out_curve: u8, out_time: u16}} #@ osrs 232-
  93: {tilt_to_ground: u16} #@ rs2 491-
  94: {flag94: flag} #@ osrs 234-
  94: {follow_ceiling: flag} #@ rs2 491-
  95: {cross_world_sound: u8} #@ osrs 235-
  95: {stretch_to_ceiling: flag} #@ rs2 491-595
  95: {stretch_to_height: i16} #@ rs2 596-
  96: {thickness: u8} #@ osrs 236-
  96: {flag96: flag} #@ rs2 491-620
  97: {map_scene_rotates: flag} #@ rs2 491-
  98: {flag98: flag} #@ rs2 491-
  99: {cursor1: {option: u8+1, cursor: cursor}} #@ rs2 491-
  100: {cursor2: {option: u8+1, cursor: cursor}} #@ rs2 491-
  100: {subop: [{option: option, subop: u8, text: text}, repeats: true]} #@ osrs 237-
  101: {map_scene_angle: u8} #@ rs2 491-
  101: {multi_op: [{option: option, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]} #@ osrs 237-
  102: {map_scene_icon: [u16, ref: mapscene]} #@ rs2 491-
  102: {multi_subop: [{option: option, subop: u16, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]} #@ osrs 237-
  103: {no_occlude: flag} #@ rs2 531-
  104: {sound_volume: u8} #@ rs2 531-
  105: {map_scene_mirrors: flag} #@ rs2 531-
  106: {random_anims: [list, u8, {anim: seq_or_none, weight: u8}]} #@ rs2 531-
  107: {map_icon: [u16, ref: mapelement]} #@ rs2 531-
  150: {members_op1: text} #@ rs2 531-
  151: {members_op2: text} #@ rs2 531-
  152: {members_op3: text} #@ rs2 531-
  153: {members_op4: text} #@ rs2 531-
  154: {members_op5: text} #@ rs2 531-
  160: {quests: [list, u8, [u16, ref: quest]]} #@ rs2 531-
  162: {wide_tilt_to_ground: i32} #@ rs2 531-
  163: {tint: {hue: i8, saturation: i8, lightness: i8, amount: i8}} #@ rs2 531-
  164: {late_offset_x: i16} #@ rs2 531-
  165: {late_offset_y: i16} #@ rs2 531-
  166: {late_offset_z: i16} #@ rs2 531-
  167: {surface_height: u16} #@ rs2 531-
  168: {sound_is_sample: flag} #@ rs2 531-
  169: {random_sounds_are_samples: flag} #@ rs2 531-
  170: {occlude_height: smart} #@ rs2 531-
  171: {occlude_offset: smart} #@ rs2 531-
  173: {sound_rate: {min: u16, max: u16}} #@ rs2 622-
  177: {flag177: flag} #@ rs2 622-
  178: {sound_full_range: u8} #@ rs2 622-
  189: {color_jitter: flag} #@ rs2 668-
  190: {op_cursor1: cursor} #@ rs2 668-
  191: {op_cursor2: cursor} #@ rs2 668-
  192: {op_cursor3: cursor} #@ rs2 668-
  193: {op_cursor4: cursor} #@ rs2 668-
  194: {op_cursor5: cursor} #@ rs2 668-
  195: {op_cursor6: cursor} #@ rs2 668-
  249: {params: params} #@ osrs 136-, rs2 491-

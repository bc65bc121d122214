# Non-player characters.
format: 2
kind: config
places:
  - {volume: 2, file: 9}
label: name
types:
  model: [u16, ref: model]
  seq: [u16, ref: seq]
  wide_model: [i32, ref: model]
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  npc_or_none: [id16, ref: npc]
  option: [u8+1, max: 5]
opcodes:
  1: {models: [list, u8, model]}
  2: {name: text}
  12: {size: u8}
  13: {idle_anim: seq}
  14: {walk_anim: seq}
  15: {turn_left_anim: seq}
  16: {turn_right_anim: seq}
  17: {walk_anims: {forward: seq, back: seq, left: seq, right: seq}}
  18: {category: u16}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
  60: {heads: [list, u8, model]}
  61: {wide_models: [list, u8, wide_model]}
  62: {wide_heads: [list, u8, wide_model]}
  74: {attack: u16}
  75: {defence: u16}
  76: {strength: u16}
  77: {hitpoints: u16}
  78: {ranged: u16}
  79: {magic: u16}
  93: {not_on_minimap: flag}
  95: {combat_level: u16}
  97: {resize_horizontal: u16}
  98: {resize_vertical: u16}
  99: {always_on_top: flag}
  100: {ambient: i8}
  101: {contrast: i8}
  102: {head_icons: [mask, {sprite: [bigsmart, ref: sprite], frame: smart-1}]}
  103: {turn_speed: u16}
  106: {multi: {varbit: varbit_or_none, varp: varp_or_none, npcs: [list, u8+1, npc_or_none]}}
  107: {inactive: flag}
  109: {no_walk_smoothing: flag}
  111: {always_at_bottom: flag}
  114: {run_anim: seq}
  115: {run_anims: {forward: seq, back: seq, left: seq, right: seq}}
  116: {crawl_anim: seq}
  117: {crawl_anims: {forward: seq, back: seq, left: seq, right: seq}}
  118: {multi_with_default: {varbit: varbit_or_none, varp: varp_or_none, default: npc_or_none, npcs: [list, u8+1, npc_or_none]}}
  122: {follower: flag}
  123: {low_priority_ops: flag}
  124: {overlay_height: u16}
  126: {footprint_size: u16}
  129: {flag129: flag}
  130: {idle_during_anim: flag}
  145: {hide_on_overlap: flag}
  146: {overlap_color: hsl}
  147: {flag147: flag}
  148: {sound: {sound: [u16, ref: synth], range: u8, full_range: u8}}
  149: {sound_curve: u8}
  150: {sound_fade: {in_curve: u8, in_time: u16, out_curve: u8, out_time: u16}}
  151: {cross_world_sound: u8}
  152: {random_sound: {min_delay: u16, max_delay: u16, range: u8, full_range: u8, sounds: [list, u8, [u16, ref: synth]]}}
  249: {params: params}
  251: {subop: [{option: option, subop: u8, text: text}, repeats: true]}
  252: {multi_op: [{option: option, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]}
  253: {multi_subop: [{option: option, subop: u16, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]}
other_builds:
  head_icon: builds up to 209
  health_bar_segments: builds 2 to 139

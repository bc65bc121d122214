# Non-player characters, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 9}
label: name
opcodes:
  1: {models: [list, u8, u16]}
  2: {name: text}
  12: {size: u8}
  13: {idle_anim: u16}
  14: {walk_anim: u16}
  15: {turn_left_anim: u16}
  16: {turn_right_anim: u16}
  17: {walk_anims: {forward: u16, back: u16, left: u16, right: u16}}
  18: {category: u16}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  40: {recolors: [list, u8, {from: u16, to: u16}]}
  41: {retextures: [list, u8, {from: u16, to: u16}]}
  60: {heads: [list, u8, u16]}
  61: {wide_models: [list, u8, i32]}
  62: {wide_heads: [list, u8, i32]}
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
  102:
    head_icon: u16 # before build 210
    head_icons: [mask, {sprite: bigsmart, frame: smart-1}]
  103: {turn_speed: u16}
  106: {multi: {varbit: id16, varp: id16, npcs: [list, u8+1, id16]}}
  107: {inactive: flag}
  109: {no_walk_smoothing: flag}
  111: {flag111: flag} # a follower before build 220; always at the bottom from 233
  112: {health_bar_segments: u8}
  114: {run_anim: u16}
  115: {run_anims: {forward: u16, back: u16, left: u16, right: u16}}
  116: {crawl_anim: u16}
  117: {crawl_anims: {forward: u16, back: u16, left: u16, right: u16}}
  118: {multi_with_default: {varbit: id16, varp: id16, default: id16, npcs: [list, u8+1, id16]}}
  122: {follower: flag}
  123: {low_priority_ops: flag}
  124: {overlay_height: u16}
  126: {footprint_size: u16}
  129: {flag129: flag}
  130: {idle_during_anim: flag}
  145: {hide_on_overlap: flag}
  146: {overlap_color: u16}
  147: {flag147: flag}
  148: {sound: {sound: u16, range: u8, full_range: u8}}
  149: {sound_curve: u8}
  150: {sound_fade: {in_curve: u8, in_time: u16, out_curve: u8, out_time: u16}}
  151: {cross_world_sound: u8}
  152: {random_sound: {min_delay: u16, max_delay: u16, range: u8, full_range: u8, sounds: [list, u8, u16]}}
  249: {params: params}
  251: {subop: {op: u8, subop: u8, text: text}}
  252: {multi_op: {op: u8, varp: id16, varbit: id16, min: i32, max: i32, text: text}}
  253: {multi_subop: {op: u8, subop: u16, varp: id16, varbit: id16, min: i32, max: i32, text: text}}

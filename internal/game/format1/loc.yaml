# Scenery, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 6}
label: name
opcodes:
  1: {shaped_models: [list, u8, {model: u16, shape: u8}]}
  2: {name: text}
  5: {models: [list, u8, u16]}
  6: {wide_shaped_models: [list, u8, {model: i32, shape: u8}]}
  7: {wide_models: [list, u8, i32]}
  14: {width: u8}
  15: {length: u8}
  17: {no_block_walk: flag}
  18: {no_block_range: flag}
  19: {active: u8}
  21: {follow_ground: flag}
  22: {share_light: flag}
  23: {occlude: flag}
  24: {anim: id16}
  27: {block_walk: flag}
  28: {wall_width: u8}
  29: {ambient: i8}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  39: {contrast: i8}
  40: {recolors: [list, u8, {from: u16, to: u16}]}
  41: {retextures: [list, u8, {from: u16, to: u16}]}
  60: {map_function: u16}
  61: {category: u16}
  62: {mirror: flag}
  64: {no_shadow: flag}
  65: {resize_x: u16}
  66: {resize_y: u16}
  67: {resize_z: u16}
  68: {map_scene: u16}
  69: {blocked_sides: u8}
  70: {offset_x: i16}
  71: {offset_y: i16}
  72: {offset_z: i16}
  73: {force_decor: flag}
  74: {break_route_finding: flag}
  75: {raise_objs: u8}
  77: {multi: {varbit: id16, varp: id16, locs: [list, u8+1, id16]}}
  78:
    sound_v1: {sound: u16, range: u8} # before build 220
    sound: {sound: u16, range: u8, full_range: u8}
  79:
    random_sound_v1: {min_delay: u16, max_delay: u16, range: u8, sounds: [list, u8, u16]} # before build 220
    random_sound: {min_delay: u16, max_delay: u16, range: u8, full_range: u8, sounds: [list, u8, u16]}
  81: {tree_skew: u8}
  82: {map_icon: u16}
  89: {no_random_frame: flag}
  90: {keep_anim_on_change: flag}
  91: {sound_curve: u8}
  92: {multi_with_default: {varbit: id16, varp: id16, default: id16, locs: [list, u8+1, id16]}}
  93: {sound_fade: {in_curve: u8, in_time: u16, out_curve: u8, out_time: u16}}
  94: {flag94: flag}
  95: {cross_world_sound: u8}
  96: {thickness: u8}
  100: {subop: {op: u8, subop: u8, text: text}}
  101: {multi_op: {op: u8, varp: id16, varbit: id16, min: i32, max: i32, text: text}}
  102: {multi_subop: {op: u8, subop: u16, varp: id16, varbit: id16, min: i32, max: i32, text: text}}
  249: {params: params}

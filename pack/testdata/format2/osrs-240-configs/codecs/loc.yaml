# Scenery.
format: 2
kind: config
places:
  - {volume: 2, file: 6}
label: name
types:
  model: [u16, ref: model]
  wide_model: [i32, ref: model]
  seq_or_none: [id16, ref: seq]
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  loc_or_none: [id16, ref: loc]
  sound: [u16, ref: synth]
  random_sound: sound
  option: [u8+1, max: 5]
opcodes:
  1: {shaped_models: [list, u8, {model: model, shape: u8}, repeats: true]}
  2: {name: text}
  5: {models: [list, u8, model, max: 4, why: the client crashes when it joins them, repeats: true]}
  6: {wide_shaped_models: [list, u8, {model: wide_model, shape: u8}, repeats: true]}
  7: {wide_models: [list, u8, wide_model, max: 4, why: the client crashes when it joins them, repeats: true]}
  14: {width: u8}
  15: {length: u8}
  17: {no_block_walk: flag}
  18: {no_block_range: flag}
  19: {active: u8}
  21: {follow_ground: flag}
  22: {share_light: flag}
  23: {occlude: flag}
  24: {anim: seq_or_none}
  27: {block_walk: flag}
  28: {wall_width: u8}
  29: {ambient: i8}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  39: {contrast: i8}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
  61: {category: u16}
  62: {mirror: flag}
  64: {no_shadow: flag}
  65: {resize_x: u16}
  66: {resize_y: u16}
  67: {resize_z: u16}
  68: {map_scene: [u16, frame_of: mapscene]}
  69: {blocked_sides: u8}
  70: {offset_x: i16}
  71: {offset_y: i16}
  72: {offset_z: i16}
  73: {force_decor: flag}
  74: {break_route_finding: flag}
  75: {raise_objs: u8}
  77: {multi: {varbit: varbit_or_none, varp: varp_or_none, locs: [list, u8+1, loc_or_none]}}
  78: {sound: {sound: sound, range: u8, full_range: u8}}
  79: {random_sound: {min_delay: u16, max_delay: u16, range: u8, full_range: u8, sounds: [list, u8, random_sound]}}
  81: {tree_skew: u8}
  82: {map_icon: [u16, ref: mapelement]}
  89: {no_random_frame: flag}
  90: {keep_anim_on_change: flag}
  91: {sound_curve: u8}
  92: {multi_with_default: {varbit: varbit_or_none, varp: varp_or_none, default: loc_or_none, locs: [list, u8+1, loc_or_none]}}
  93: {sound_fade: {in_curve: u8, in_time: u16, out_curve: u8, out_time: u16}}
  94: {flag94: flag}
  95: {cross_world_sound: u8}
  96: {thickness: u8}
  100: {subop: [{option: option, subop: u8, text: text}, repeats: true]}
  101: {multi_op: [{option: option, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]}
  102: {multi_subop: [{option: option, subop: u16, varp: varp_or_none, varbit: varbit_or_none, min: i32, max: i32, text: text}, repeats: true]}
  249: {params: params}
other_builds:
  map_function: builds up to 143

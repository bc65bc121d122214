# Scenery.
format: 2
kind: config
places:
  - {volume: 16, child_bits: 8}
label: name
types:
  model: [u16, ref: model]
  seq_or_none: [id16, ref: seq]
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  loc_or_none: [id16, ref: loc]
  sound: [u16, ref: synth, ref_by: {sound_is_sample: {true: sample}}]
  random_sound: [u16, ref: synth, ref_by: {random_sounds_are_samples: {true: sample}}]
  cursor: [u16, ref: cursor]
opcodes:
  1: {shapes: [list, u8, {shape: i8, models: [list, u8, model]}]}
  2: {name: text}
  5: {shapes_by_detail: {high: [list, u8, {shape: i8, models: [list, u8, model]}], low: [list, u8, {shape: i8, models: [list, u8, model]}]}}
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
  42: {recolor_palette: [list, u8, i8]}
  62: {mirror: flag}
  64: {no_shadow: flag}
  65: {resize_x: u16}
  66: {resize_y: u16}
  67: {resize_z: u16}
  69: {blocked_sides: u8}
  70: {offset_x: i16}
  71: {offset_y: i16}
  72: {offset_z: i16}
  73: {force_decor: flag}
  74: {break_route_finding: flag}
  75: {raise_objs: u8}
  77: {multi: {varbit: varbit_or_none, varp: varp_or_none, locs: [list, u8+1, loc_or_none]}}
  78: {sound: {sound: sound, range: u8}}
  79: {random_sound: {min_delay: u16, max_delay: u16, range: u8, sounds: [list, u8, random_sound]}}
  81: {tree_skew: u8}
  82: {textured_only: flag}
  88: {no_hard_shadow: flag}
  89: {no_random_frame: flag}
  91: {members: flag}
  92: {multi_with_default: {varbit: varbit_or_none, varp: varp_or_none, default: loc_or_none, locs: [list, u8+1, loc_or_none]}}
  93: {tilt_to_ground: u16}
  94: {follow_ceiling: flag}
  95: {stretch_to_height: i16}
  97: {map_scene_rotates: flag}
  98: {flag98: flag}
  99: {cursor1: {option: u8+1, cursor: cursor}}
  100: {cursor2: {option: u8+1, cursor: cursor}}
  101: {map_scene_angle: u8}
  102: {map_scene_icon: [u16, ref: mapscene]}
  103: {no_occlude: flag}
  104: {sound_volume: u8}
  105: {map_scene_mirrors: flag}
  106: {random_anims: [list, u8, {anim: seq_or_none, weight: u8}]}
  107: {map_icon: [u16, ref: mapelement]}
  150: {members_op1: text}
  151: {members_op2: text}
  152: {members_op3: text}
  153: {members_op4: text}
  154: {members_op5: text}
  160: {quests: [list, u8, [u16, ref: quest]]}
  162: {wide_tilt_to_ground: i32}
  163: {tint: {hue: i8, saturation: i8, lightness: i8, amount: i8}}
  164: {late_offset_x: i16}
  165: {late_offset_y: i16}
  166: {late_offset_z: i16}
  167: {surface_height: u16}
  168: {sound_is_sample: flag}
  169: {random_sounds_are_samples: flag}
  170: {occlude_height: smart}
  171: {occlude_offset: smart}
  173: {sound_rate: {min: u16, max: u16}}
  177: {flag177: flag}
  178: {sound_full_range: u8}
  249: {params: params}
other_builds:
  shaped_models: builds up to 581
  models: builds up to 581
  recolor_slots: builds from 668
  retexture_slots: builds from 668
  map_function: builds up to 620
  map_scene: builds up to 529
  flag83: builds 469 to 529
  value84: builds 469 to 529
  value85: builds 469 to 529
  value86: builds 469 to 529
  value87: builds 469 to 529
  flag90: builds 469 to 620
  stretch_to_ceiling: builds 491 to 595
  flag96: builds 491 to 620
  color_jitter: builds from 668
  op_cursor1: builds from 668
  op_cursor2: builds from 668
  op_cursor3: builds from 668
  op_cursor4: builds from 668
  op_cursor5: builds from 668
  op_cursor6: builds from 668

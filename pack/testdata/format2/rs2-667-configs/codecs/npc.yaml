# Non-player characters.
format: 2
kind: config
places:
  - {volume: 18, child_bits: 7}
label: name
types:
  model: [u16, ref: model]
  model_or_none: [id16, ref: model]
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  npc_or_none: [id16, ref: npc]
  sound_or_none: [id16, ref: synth, ref_by: {sounds_are_samples: {true: sample}}]
  cursor: [u16, ref: cursor]
  sprite: [u16, ref: sprite]
opcodes:
  1: {models: [list, u8, model_or_none]}
  2: {name: text}
  12: {size: u8}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
  42: {recolor_palette: [list, u8, i8]}
  60: {heads: [list, u8, model]}
  93: {not_on_minimap: flag}
  95: {combat_level: u16}
  97: {resize_horizontal: u16}
  98: {resize_vertical: u16}
  99: {always_on_top: flag}
  100: {ambient: i8}
  101: {contrast: i8}
  102: {head_icon: u16}
  103: {turn_speed: u16}
  106: {multi: {varbit: varbit_or_none, varp: varp_or_none, npcs: [list, u8+1, npc_or_none]}}
  107: {inactive: flag}
  109: {no_walk_smoothing: flag}
  111: {no_shadow: flag}
  113: {shadow_colors: {outer: hsl, inner: hsl}}
  114: {shadow_alphas: {outer: i8, inner: i8}}
  118: {multi_with_default: {varbit: varbit_or_none, varp: varp_or_none, default: npc_or_none, npcs: [list, u8+1, npc_or_none]}}
  119: {movement: i8}
  121: {model_offsets: [list, u8, {index: u8, x: i8, y: i8, z: i8}]}
  122: {health_bar: [u16, ref: sprite]}
  123: {overlay_height: u16}
  125: {spawn_direction: i8}
  127: {bas: [u16, ref: bas]}
  128: {move_speed: u8}
  134: {move_sounds: {idle: sound_or_none, crawl: sound_or_none, walk: sound_or_none, run: sound_or_none, range: u8}}
  135: {cursor1: {option: u8+1, cursor: cursor}}
  136: {cursor2: {option: u8+1, cursor: cursor}}
  137: {attack_cursor: cursor}
  138: {cover_marker: sprite}
  139: {timer_bar: sprite}
  140: {sound_volume: u8}
  141: {follower: flag}
  142: {map_icon: [u16, ref: mapelement]}
  143: {always_at_bottom: flag}
  150: {members_op1: text}
  151: {members_op2: text}
  152: {members_op3: text}
  153: {members_op4: text}
  154: {members_op5: text}
  155: {tint: {hue: i8, saturation: i8, lightness: i8, amount: i8}}
  158: {attack_op_moves: flag}
  159: {attack_op_stays: flag}
  160: {quests: [list, u8, [u16, ref: quest]]}
  162: {sounds_are_samples: flag}
  163: {pick_size: u8}
  164: {sound_rate: {min: u16, max: u16}}
  165: {pick_size_shift: u8}
  168: {sound_full_range: u8}
  249: {params: params}
other_builds:
  idle_anim: builds up to 529
  walk_anim: builds up to 529
  turn_left_anim: builds up to 529
  turn_right_anim: builds up to 529
  walk_anims: builds up to 529
  recolor_slots: builds from 668
  retexture_slots: builds from 668
  ground_size: builds 469 to 620
  map_function: builds 491 to 620
  no_color_jitter: builds from 668
  op_cursor1: builds from 668
  op_cursor2: builds from 668
  op_cursor3: builds from 668
  op_cursor4: builds from 668
  op_cursor5: builds from 668
  op_cursor6: builds from 668

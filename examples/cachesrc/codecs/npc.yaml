# Non-player characters.
format: 2
kind: config
places:
  - {volume: 2, file: 9}
label: name
types:
  model: [u16, ref: model]
  seq: [u16, ref: seq]
  varbit_or_none: [id16, ref: varbit]
  varp_or_none: [id16, ref: varp]
  npc_or_none: [id16, ref: npc]
opcodes:
  1: {models: [list, u8, model]}
  2: {name: text}
  12: {size: u8}
  13: {idle_anim: seq}
  14: {walk_anim: seq}
  15: {turn_left_anim: seq}
  16: {turn_right_anim: seq}
  17: {walk_anims: {forward: seq, back: seq, left: seq, right: seq}}
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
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
other_builds:
  category: builds from 195
  wide_models: builds from 237
  wide_heads: builds from 237
  attack: builds from 223
  defence: builds from 223
  strength: builds from 223
  hitpoints: builds from 223
  ranged: builds from 223
  magic: builds from 223
  head_icons: builds from 210
  follower: builds from 2
  always_at_bottom: builds from 233
  health_bar_segments: builds 2 to 139
  run_anim: builds from 205
  run_anims: builds from 205
  crawl_anim: builds from 205
  crawl_anims: builds from 205
  multi_with_default: builds from 115
  low_priority_ops: builds from 220
  overlay_height: builds from 223
  footprint_size: builds from 231
  flag129: builds from 234
  idle_during_anim: builds from 236
  hide_on_overlap: builds from 235
  overlap_color: builds from 235
  flag147: builds from 236
  sound: builds from 238
  sound_curve: builds from 238
  sound_fade: builds from 238
  cross_world_sound: builds from 238
  random_sound: builds from 238
  params: builds from 136
  subop: builds from 237
  multi_op: builds from 237
  multi_subop: builds from 237

# Icons and labels of the world map.
format: 2
kind: config
places:
  - {volume: 2, file: 35}
label: text
types:
  sprite: [bigsmart, ref: sprite]
opcodes:
  1: {sprite: sprite}
  2: {hover_sprite: sprite}
  3: {text: text}
  4: {text_color: rgb}
  5: {hover_text_color: rgb}
  6: {text_size: u8}
  7: {shown_on: u8} # 1 for the world map, plus 2 for the minimap
  8: {random_offset: u8}
  10: {op1: text}
  11: {op2: text}
  12: {op3: text}
  13: {op4: text}
  14: {op5: text}
  15: {polygon: {points: [list, u8, {x: i16, z: i16}], fill: rgb32, outlines: [list, u8, rgb32], point_outlines: [list, points, i8]}}
  16: {not_listed: flag}
  17: {op_target: text}
  18: {arrow_sprite: sprite}
  19: {category: u16}
  21: {text_outline: rgb32}
  22: {text_background: rgb32}
  23: {dashes: {length: u8, gap: u8, offset: u8}}
  24: {text_offset: {x: i16, y: i16}}
  25: {flash_sprite: sprite}
  28: {minimap_scale: u8}
  29: {align_x: u8}
  30: {align_y: u8}

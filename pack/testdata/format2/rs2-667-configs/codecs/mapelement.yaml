# Icons and labels of the world map.
format: 2
kind: config
places:
  - {volume: 2, file: 36}
label: text
types:
  sprite: [u16, ref: sprite]
opcodes:
  1: {sprite: sprite}
  2: {hover_sprite: sprite}
  3: {text: text}
  4: {text_color: rgb}
  5: {hover_text_color: rgb}
  6: {text_size: u8}
  7: {shown_on: u8} # 1 for the world map, plus 2 for the minimap
  8: {random_offset: u8}
  9: {condition: {varbit: [id16, ref: varbit], varp: [id16, ref: varp], min: i32, max: i32}}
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
  20: {condition2: {varbit: [id16, ref: varbit], varp: [id16, ref: varp], min: i32, max: i32}}
  21: {text_outline: rgb32}
  22: {text_background: rgb32}
  23: {dashes: {length: u8, gap: u8, offset: u8}}
  24: {text_offset: {x: i16, y: i16}}
  249: {params: params}

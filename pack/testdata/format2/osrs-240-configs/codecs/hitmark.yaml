# The marks that show a hit.
format: 2
kind: config
places:
  - {volume: 2, file: 32}
types:
  font: [bigsmart, ref: font]
  sprite: [bigsmart, ref: sprite]
  hitmark_or_none: [id16, ref: hitmark]
opcodes:
  1: {font: font}
  2: {text_color: rgb}
  3: {icon: sprite}
  4: {left: sprite}
  5: {middle: sprite}
  6: {right: sprite}
  7: {move_x: i16}
  8: {text: text0}
  9: {duration: u16}
  10: {move_y: i16}
  11: {fade_at_once: flag}
  12: {replace_mode: u8}
  13: {text_offset_y: i16}
  14: {fade_start: u16}
  17: {multi: {varbit: [id16, ref: varbit], varp: [id16, ref: varp], hitmarks: [list, u8+1, hitmark_or_none]}}
  18: {multi_with_default: {varbit: [id16, ref: varbit], varp: [id16, ref: varp], default: hitmark_or_none, hitmarks: [list, u8+1, hitmark_or_none]}}

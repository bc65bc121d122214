# The marks that show a hit.
format: 2
kind: config
places:
  - {volume: 2, file: 46}
types:
  font: [u16, ref: font]
  sprite: [u16, ref: sprite]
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

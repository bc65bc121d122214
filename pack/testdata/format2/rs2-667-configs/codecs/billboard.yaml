# Flat pictures on models that face the camera.
format: 2
kind: config
places:
  - {volume: 29, file: 0}
opcodes:
  1: {texture: [id16, ref: texture]}
  2: {size: {width: u16, height: u16}} # each 1 less than is drawn
  3: {value3: i8}
  4: {blend_mode: u8}
  5: {color_mode: u8}
  6: {flag6: flag}
  7: {hide_face: flag}

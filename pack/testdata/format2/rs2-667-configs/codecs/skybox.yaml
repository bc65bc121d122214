# Skies.
format: 2
kind: config
places:
  - {volume: 2, file: 29}
types:
  model: [u16, ref: model]
opcodes:
  1: {texture: [u16, ref: texture]}
  2: {decors: [list, u8, [u16, ref: skydecor]]}
  3: {sun: u8}
  4: {fill_mode: u8}
  5: {model: model}

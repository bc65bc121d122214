# Paths, floors and water.
format: 2
kind: config
places:
  - {volume: 2, file: 4}
opcodes:
  1: {color: rgb}
  2: {texture: [u8, ref: texture]}
  5: {no_occlude: flag}
  7: {map_color: rgb}
  8: {flag8: flag}
  9: {water: [u8, ref: water]}

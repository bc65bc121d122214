# Paths, floors and water, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 4}
opcodes:
  1: {color: rgb}
  2: {texture: u8}
  5: {no_occlude: flag}
  7: {map_color: rgb}
  8: {flag8: flag}
  9: {water: u8}

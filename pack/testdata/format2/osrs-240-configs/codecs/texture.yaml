# Textures that are made from sprites.
format: 2
kind: record
places:
  - {volume: 9, file: 0}
type:
  sprite: [id16, ref: sprite]
  average_color: hsl
  opaque: [bool, default: false]
  direction: [u8, words: [still, down, right, up, left], default: still]
  speed: [u8, default: 0]

# Textures that are made from sprites.
format: 2
kind: record
places:
  - {volume: 9, file: 0}
type:
  average_color: hsl
  opaque: [bool, default: false]
  _count: u8
  sprites: [list, _count, [u16, ref: sprite], min: 1, max: 4, why: the client crashes]
  blend_modes: [list, _count-1, u8, default: []]
  blend_values: [list, _count-1, u8, default: []]
  tints: [list, _count, [u32, hex: true]]
  direction: [u8, words: [still, down, right, up, left], default: still]
  speed: [u8, default: 0]

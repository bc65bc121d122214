# Textures that are made from sprites. #@ osrs, rs2 -468
format: 2
kind: record
places:
  - {volume: 9, file: 0}
type:
  sprite: [id16, ref: sprite] #@ osrs 233-
  average_color: hsl
  opaque: [bool, default: false]
  _count: u8 #@ osrs -232, rs2
  sprites: [list, _count, [u16, ref: sprite], min: 1, max: 4, why: the client crashes] #@ osrs -232, rs2
  blend_modes: [list, _count-1, u8, default: []] #@ osrs -232, rs2
  blend_values: [list, _count-1, u8, default: []] #@ osrs -232, rs2
  tints: [list, _count, [u32, hex: true]] #@ osrs -232, rs2
  direction: [u8, words: [still, down, right, up, left], default: still]
  speed: [u8, default: 0]

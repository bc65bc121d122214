# Paths, floors and water. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 4}
opcodes:
  1: {color: rgb}
  2: {texture: [u8, ref: texture]}
  3: {wide_texture: [id16, ref: texture]} #@ rs2 469-
  5: {no_occlude: flag}
  7: {map_color: rgb}
  8: {flag8: flag} #@ osrs, rs2 436-
  9: {water: [u8, ref: water]} #@ osrs 231-
  9: {texture_size: u16} #@ rs2 469-
  10: {no_hard_shadow: flag} #@ rs2 491-
  11: {priority: u8} #@ rs2 491-
  12: {blend: flag} #@ rs2 491-
  13: {water_color: rgb} #@ rs2 491-
  14: {water_depth: u8} #@ rs2 491-
  16: {water_offset: u8} #@ rs2 531-
  20: {value20: u16} #@ rs2 668-
  21: {value21: u8} #@ rs2 668-
  22: {value22: u16} #@ rs2 668-

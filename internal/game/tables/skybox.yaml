# Skies. #@ rs2 531-
format: 2
kind: config
places:
  - {volume: 2, file: 29}
opcodes:
  1: {texture: u16}
  2: {decors: [list, u8, u16]}
  3: {sun: u8}
  4: {fill_mode: u8} #@ rs2 622-
  5: {model: u16} #@ rs2 622-680
  5: {model: bigsmart} #@ rs2 681-

# Skies. #@ rs2 531-
format: 2
kind: config
places:
  - {volume: 2, file: 29}
types: #@ rs2 622-
  model: [u16, ref: model] #@ rs2 622-680
  model: [bigsmart, ref: model] #@ rs2 681-
opcodes:
  1: {texture: [u16, ref: texture]}
  2: {decors: [list, u8, [u16, ref: skydecor]]}
  3: {sun: u8}
  4: {fill_mode: u8} #@ rs2 622-
  5: {model: model} #@ rs2 622-

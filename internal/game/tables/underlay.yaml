# Ground colours. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 1}
opcodes:
  1: {color: rgb}
  2: {texture: [id16, ref: texture]} #@ rs2 469-
  3: {texture_size: u16} #@ rs2 469-
  4: {no_hard_shadow: flag} #@ rs2 491-
  5: {no_occlude: flag} #@ rs2 531-

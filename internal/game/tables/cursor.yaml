# Mouse cursors. #@ rs2 491-
format: 2
kind: config
places:
  - {volume: 2, file: 33}
opcodes:
  1: {sprite: u16} #@ osrs, rs2 -680
  1: {sprite: bigsmart} #@ rs2 681-
  2: {hotspot: {x: u8, y: u8}}

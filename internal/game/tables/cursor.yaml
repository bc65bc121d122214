# Mouse cursors. #@ rs2 491-
format: 2
kind: config
places:
  - {volume: 2, file: 33}
types:
  sprite: [u16, ref: sprite] #@ rs2 491-680
  sprite: [bigsmart, ref: sprite] #@ rs2 681-
opcodes:
  1: {sprite: sprite}
  2: {hotspot: {x: u8, y: u8}}

# Pictures of scenery on the minimap. #@ rs2 491-
format: 2
kind: config
places:
  - {volume: 2, file: 34}
opcodes:
  1: {sprite: u16} #@ osrs, rs2 -680
  1: {sprite: bigsmart} #@ rs2 681-
  2: {color: rgb}
  3: {stretch: flag}
  4: {no_sprite: flag}

# The marks that show a hit. #@ osrs 110-, rs2 622-
format: 2
kind: config
places:
  - {volume: 2, file: 32} #@ osrs
  - {volume: 2, file: 46} #@ rs2
opcodes:
  1: {font: u16} #@ rs2 -680
  1: {font: bigsmart} #@ osrs, rs2 681-
  2: {text_color: rgb}
  3: {icon: u16} #@ rs2 -680
  3: {icon: bigsmart} #@ osrs, rs2 681-
  4: {left: u16} #@ rs2 -680
  4: {left: bigsmart} #@ osrs, rs2 681-
  5: {middle: u16} #@ rs2 -680
  5: {middle: bigsmart} #@ osrs, rs2 681-
  6: {right: u16} #@ rs2 -680
  6: {right: bigsmart} #@ osrs, rs2 681-
  7: {move_x: i16}
  9: {duration: u16}
  10: {move_y: i16}
  11: {fade_at_once: flag}
  12: {replace_mode: u8}
  13: {text_offset_y: i16}
  14: {fade_start: u16}
  17: {multi: {varbit: id16, varp: id16, hitmarks: [list, u8+1, id16]}} #@ osrs
  18: {multi_with_default: {varbit: id16, varp: id16, default: id16, hitmarks: [list, u8+1, id16]}} #@ osrs

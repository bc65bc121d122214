# Identity kits: the parts of a player's body. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 3}
opcodes:
  1: {body_part: u8}
  2: {models: [list, u8, u16]} #@ osrs, rs2 -680
  2: {models: [list, u8, bigsmart]} #@ rs2 681-
  3: {not_selectable: flag}
  5: {wide_models: [list, u8, i32]} #@ osrs 237-
  40: {recolors: [list, u8, {from: u16, to: u16}]} #@ osrs, rs2 465-
  41: {retextures: [list, u8, {from: u16, to: u16}]} #@ osrs, rs2 465-
  44: {recolor_slots: u16} #@ rs2 668-
  45: {retexture_slots: u16} #@ rs2 668-
  40: {recolor_from1: u16} #@ rs2 -464
  41: {recolor_from2: u16} #@ rs2 -464
  42: {recolor_from3: u16} #@ rs2 -464
  43: {recolor_from4: u16} #@ rs2 -464
  44: {recolor_from5: u16} #@ rs2 -464
  45: {recolor_from6: u16} #@ rs2 -464
  46: {recolor_from7: u16} #@ rs2 -464
  47: {recolor_from8: u16} #@ rs2 -464
  48: {recolor_from9: u16} #@ rs2 -464
  49: {recolor_from10: u16} #@ rs2 -464
  50: {recolor_to1: u16} #@ rs2 -464
  51: {recolor_to2: u16} #@ rs2 -464
  52: {recolor_to3: u16} #@ rs2 -464
  53: {recolor_to4: u16} #@ rs2 -464
  54: {recolor_to5: u16} #@ rs2 -464
  55: {recolor_to6: u16} #@ rs2 -464
  56: {recolor_to7: u16} #@ rs2 -464
  57: {recolor_to8: u16} #@ rs2 -464
  58: {recolor_to9: u16} #@ rs2 -464
  59: {recolor_to10: u16} #@ rs2 -464
  60: {head1: u16} #@ osrs, rs2 -680
  60: {head1: bigsmart} #@ rs2 681-
  61: {head2: u16} #@ osrs, rs2 -680
  61: {head2: bigsmart} #@ rs2 681-
  62: {head3: u16} #@ osrs, rs2 -680
  62: {head3: bigsmart} #@ rs2 681-
  63: {head4: u16} #@ osrs, rs2 -680
  63: {head4: bigsmart} #@ rs2 681-
  64: {head5: u16} #@ osrs, rs2 -680
  64: {head5: bigsmart} #@ rs2 681-
  70: {wide_head1: i32} #@ osrs 237-
  71: {wide_head2: i32} #@ osrs 237-
  72: {wide_head3: i32} #@ osrs 237-
  73: {wide_head4: i32} #@ osrs 237-
  74: {wide_head5: i32} #@ osrs 237-

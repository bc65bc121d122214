# Identity kits: the parts of a player's body. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 3}
types:
  model: [u16, ref: model] #@ osrs, rs2 -680
  model: [bigsmart, ref: model] #@ rs2 681-
  wide_model: [i32, ref: model] #@ osrs 237-
opcodes:
  1: {body_part: u8}
  2: {models: [list, u8, model]}
  3: {not_selectable: flag}
  5: {wide_models: [list, u8, wide_model]} #@ osrs 237-
  40: {recolors: [list, u8, {from: hsl, to: hsl}]} #@ osrs, rs2 465-
  40: {recolor_from1: hsl} #@ rs2 -464
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]} #@ osrs, rs2 465-
  41: {recolor_from2: hsl} #@ rs2 -464
  42: {recolor_from3: hsl} #@ rs2 -464
  43: {recolor_from4: hsl} #@ rs2 -464
  44: {recolor_slots: u16} #@ rs2 668-
  44: {recolor_from5: hsl} #@ rs2 -464
  45: {retexture_slots: u16} #@ rs2 668-
  45: {recolor_from6: hsl} #@ rs2 -464
  46: {recolor_from7: hsl} #@ rs2 -464
  47: {recolor_from8: hsl} #@ rs2 -464
  48: {recolor_from9: hsl} #@ rs2 -464
  49: {recolor_from10: hsl} #@ rs2 -464
  50: {recolor_to1: hsl} #@ rs2 -464
  51: {recolor_to2: hsl} #@ rs2 -464
  52: {recolor_to3: hsl} #@ rs2 -464
  53: {recolor_to4: hsl} #@ rs2 -464
  54: {recolor_to5: hsl} #@ rs2 -464
  55: {recolor_to6: hsl} #@ rs2 -464
  56: {recolor_to7: hsl} #@ rs2 -464
  57: {recolor_to8: hsl} #@ rs2 -464
  58: {recolor_to9: hsl} #@ rs2 -464
  59: {recolor_to10: hsl} #@ rs2 -464
  60: {head1: model}
  61: {head2: model}
  62: {head3: model}
  63: {head4: model}
  64: {head5: model}
  70: {wide_head1: wide_model} #@ osrs 237-
  71: {wide_head2: wide_model} #@ osrs 237-
  72: {wide_head3: wide_model} #@ osrs 237-
  73: {wide_head4: wide_model} #@ osrs 237-
  74: {wide_head5: wide_model} #@ osrs 237-

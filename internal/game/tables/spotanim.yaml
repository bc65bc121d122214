# Graphic effects. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 13} #@ osrs, rs2 -487
  - {volume: 21, child_bits: 8} #@ rs2 488-
label: name #@ osrs 230-231
types:
  model: [u16, ref: model] #@ osrs, rs2 -680
  model: [bigsmart, ref: model] #@ rs2 681-
  seq: [u16, ref: seq] #@ osrs, rs2 -680
  seq: [bigsmart, ref: seq] #@ rs2 681-
  wide_model: [i32, ref: model] #@ osrs 237-
opcodes:
  1: {model: model}
  2: {anim: seq}
  3: {wide_model: wide_model} #@ osrs 237-
  4: {resize_horizontal: u16}
  5: {resize_vertical: u16}
  6: {rotation: u16}
  7: {ambient: u8}
  8: {contrast: u8}
  9: {name: text} #@ osrs 230-231
  9: {tilt: flag} #@ rs2 469-
  10: {no_rotate: flag} #@ osrs 238-
  10: {loop: flag} #@ rs2 531-
  11: {follow_ground: flag} #@ rs2 531-
  12: {follow_ceiling: flag} #@ rs2 531-
  13: {stretch_to_ceiling: flag} #@ rs2 531-
  14: {tree_skew: u8} #@ rs2 531-
  15: {tilt_to_ground: u16} #@ rs2 531-
  16: {wide_tilt_to_ground: i32} #@ rs2 531-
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

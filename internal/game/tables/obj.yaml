# Items. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 10} #@ osrs, rs2 -487
  - {volume: 19, child_bits: 8} #@ rs2 488-
label: name
types:
  model: [u16, ref: model] #@ osrs, rs2 -680
  model: [bigsmart, ref: model] #@ rs2 681-
  angle: [u16, max: 2047, why: the client crashes when it draws the icon]
  option: [u8+1, max: 5] #@ osrs 224-
  wide_model: [i32, ref: model] #@ osrs 237-
  obj: [u16, ref: obj]
  cursor: [u16, ref: cursor] #@ rs2 491-
opcodes:
  1: {model: model}
  2: {name: text}
  3: {description: text} #@ osrs 221-
  4: {zoom_2d: u16}
  5: {angle_x_2d: angle}
  6: {angle_y_2d: angle}
  7: {offset_x_2d: i16}
  8: {offset_y_2d: i16}
  9: {text9: text} #@ osrs 197-
  10: {value10: u16} #@ rs2 -467
  11: {stackable: flag}
  12: {cost: i32}
  13: {wear_slot: u8} #@ osrs 209-, rs2 668-
  14: {wear_slot2: u8} #@ osrs 209-, rs2 668-
  15: {untradeable: flag} #@ osrs 238-
  16: {members: flag}
  18: {stack_size: u16} #@ rs2 531-
  23: {male_model: {model: model, offset: u8}} #@ osrs, rs2 -500
  23: {male_model: {model: model}} #@ rs2 501-
  24: {male_model2: model}
  25: {female_model: {model: model, offset: u8}} #@ osrs, rs2 -500
  25: {female_model: {model: model}} #@ rs2 501-
  26: {female_model2: model}
  27: {wear_slot3: u8} #@ osrs 209-, rs2 668-
  30: {op1: text}
  31: {op2: text}
  32: {op3: text}
  33: {op4: text}
  34: {op5: text}
  35: {inventory_op1: text}
  36: {inventory_op2: text}
  37: {inventory_op3: text}
  38: {inventory_op4: text}
  39: {inventory_op5: text}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]} #@ osrs, rs2 436-
  42: {shift_click_op: i8} # counts from 0 #@ osrs 128-
  42: {recolor_palette: [list, u8, i8]} #@ rs2 491-
  43: {inventory_subops: [{option: option, subops: [map, until0, u8, text]}, repeats: true]} #@ osrs 224-
  43: {menu_color: rgb32} #@ rs2 668-
  44: {wide_model: wide_model} #@ osrs 237-
  44: {recolor_slots: u16} #@ rs2 668-
  45: {wide_male_model: {model: wide_model, offset: u8}} #@ osrs 237-
  45: {retexture_slots: u16} #@ rs2 668-
  46: {wide_male_model2: wide_model} #@ osrs 237-
  47: {wide_male_model3: wide_model} #@ osrs 237-
  48: {wide_female_model: {model: wide_model, offset: u8}} #@ osrs 237-
  49: {wide_female_model2: wide_model} #@ osrs 237-
  50: {wide_female_model3: wide_model} #@ osrs 237-
  51: {wide_male_head: wide_model} #@ osrs 237-
  52: {wide_male_head2: wide_model} #@ osrs 237-
  53: {wide_female_head: wide_model} #@ osrs 237-
  54: {wide_female_head2: wide_model} #@ osrs 237-
  65: {grand_exchange: flag} #@ osrs 60-, rs2 469-
  75: {weight: i16} # grams #@ osrs 209-
  78: {male_model3: model}
  79: {female_model3: model}
  90: {male_head: model}
  91: {female_head: model}
  92: {male_head2: model}
  93: {female_head2: model}
  94: {category: u16} #@ osrs 197-
  95: {angle_z_2d: angle}
  96: {dummy: u8} #@ rs2 491-
  97: {note_link: obj}
  98: {note_template: obj}
  100: {stack1: {obj: obj, count: u16}}
  101: {stack2: {obj: obj, count: u16}}
  102: {stack3: {obj: obj, count: u16}}
  103: {stack4: {obj: obj, count: u16}}
  104: {stack5: {obj: obj, count: u16}}
  105: {stack6: {obj: obj, count: u16}}
  106: {stack7: {obj: obj, count: u16}}
  107: {stack8: {obj: obj, count: u16}}
  108: {stack9: {obj: obj, count: u16}}
  109: {stack10: {obj: obj, count: u16}}
  110: {resize_x: u16}
  111: {resize_y: u16}
  112: {resize_z: u16}
  113: {ambient: i8}
  114: {contrast: i8}
  115: {team: u8}
  121: {lent_link: obj} #@ rs2 491-
  122: {lent_template: obj} #@ rs2 491-
  125: {male_offset: {x: i8, y: i8, z: i8}} #@ rs2 491-
  126: {female_offset: {x: i8, y: i8, z: i8}} #@ rs2 491-
  127: {cursor1: {option: u8+1, cursor: cursor}} #@ rs2 491-
  128: {cursor2: {option: u8+1, cursor: cursor}} #@ rs2 491-
  129: {inventory_cursor1: {option: u8+1, cursor: cursor}} #@ rs2 491-
  130: {inventory_cursor2: {option: u8+1, cursor: cursor}} #@ rs2 491-
  132: {quests: [list, u8, [u16, ref: quest]]} #@ rs2 531-
  134: {pick_size_shift: u8} #@ rs2 622-
  139: {bought_link: obj} #@ osrs 60-, rs2 622-
  140: {bought_template: obj} #@ osrs 60-, rs2 622-
  142: {op_cursor1: cursor} #@ rs2 668-
  143: {op_cursor2: cursor} #@ rs2 668-
  144: {op_cursor3: cursor} #@ rs2 668-
  145: {op_cursor4: cursor} #@ rs2 668-
  146: {op_cursor5: cursor} #@ rs2 668-
  148: {placeholder_link: obj} #@ osrs 100-
  149: {placeholder_template: obj} #@ osrs 100-
  150: {inventory_op_cursor1: cursor} #@ rs2 668-
  151: {inventory_op_cursor2: cursor} #@ rs2 668-
  152: {inventory_op_cursor3: cursor} #@ rs2 668-
  153: {inventory_op_cursor4: cursor} #@ rs2 668-
  154: {inventory_op_cursor5: cursor} #@ rs2 668-
  160: {never_stackable: flag} #@ osrs 239-
  200: {subop: [{option: option, subop: u8, text: text}, repeats: true]} #@ osrs 237-
  201: {multi_op: [{option: option, varp: [id16, ref: varp], varbit: [id16, ref: varbit], min: i32, max: i32, text: text}, repeats: true]} #@ osrs 237-
  202: {multi_subop: [{option: option, subop: u16, varp: [id16, ref: varp], varbit: [id16, ref: varbit], min: i32, max: i32, text: text}, repeats: true]} #@ osrs 237-
  249: {params: params} #@ osrs 136-, rs2 491-

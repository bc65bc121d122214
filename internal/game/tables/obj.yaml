# Items. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 10} #@ osrs, rs2 -487
  - {volume: 19, child_bits: 8} #@ rs2 488-
label: name
opcodes:
  1: {model: u16} #@ osrs, rs2 -680
  1: {model: bigsmart} #@ rs2 681-
  2: {name: text}
  3: {description: text} #@ osrs 221-
  4: {zoom_2d: u16}
  5: {angle_x_2d: u16}
  6: {angle_y_2d: u16}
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
  23: {male_model: {model: u16, offset: u8}} #@ osrs, rs2 -500
  23: {male_model: {model: u16}} #@ rs2 501-680
  23: {male_model: {model: bigsmart}} #@ rs2 681-
  24: {male_model2: u16} #@ osrs, rs2 -680
  24: {male_model2: bigsmart} #@ rs2 681-
  25: {female_model: {model: u16, offset: u8}} #@ osrs, rs2 -500
  25: {female_model: {model: u16}} #@ rs2 501-680
  25: {female_model: {model: bigsmart}} #@ rs2 681-
  26: {female_model2: u16} #@ osrs, rs2 -680
  26: {female_model2: bigsmart} #@ rs2 681-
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
  40: {recolors: [list, u8, {from: u16, to: u16}]}
  41: {retextures: [list, u8, {from: u16, to: u16}]} #@ osrs, rs2 436-
  42: {shift_click_op: i8} # counts from 0 #@ osrs 128-
  42: {recolor_palette: [list, u8, i8]} #@ rs2 491-
  43: {inventory_subops: {option: u8+1, subops: [map, until0, u8, text]}} #@ osrs 224-
  43: {menu_color: i32} #@ rs2 668-
  44: {wide_model: i32} #@ osrs 237-
  45: {wide_male_model: {model: i32, offset: u8}} #@ osrs 237-
  44: {recolor_slots: u16} #@ rs2 668-
  45: {retexture_slots: u16} #@ rs2 668-
  46: {wide_male_model2: i32} #@ osrs 237-
  47: {wide_male_model3: i32} #@ osrs 237-
  48: {wide_female_model: {model: i32, offset: u8}} #@ osrs 237-
  49: {wide_female_model2: i32} #@ osrs 237-
  50: {wide_female_model3: i32} #@ osrs 237-
  51: {wide_male_head: i32} #@ osrs 237-
  52: {wide_male_head2: i32} #@ osrs 237-
  53: {wide_female_head: i32} #@ osrs 237-
  54: {wide_female_head2: i32} #@ osrs 237-
  65: {grand_exchange: flag} #@ osrs 60-, rs2 469-
  75: {weight: i16} # grams #@ osrs 209-
  78: {male_model3: u16} #@ osrs, rs2 -680
  78: {male_model3: bigsmart} #@ rs2 681-
  79: {female_model3: u16} #@ osrs, rs2 -680
  79: {female_model3: bigsmart} #@ rs2 681-
  90: {male_head: u16} #@ osrs, rs2 -680
  90: {male_head: bigsmart} #@ rs2 681-
  91: {female_head: u16} #@ osrs, rs2 -680
  91: {female_head: bigsmart} #@ rs2 681-
  92: {male_head2: u16} #@ osrs, rs2 -680
  92: {male_head2: bigsmart} #@ rs2 681-
  93: {female_head2: u16} #@ osrs, rs2 -680
  93: {female_head2: bigsmart} #@ rs2 681-
  94: {category: u16} #@ osrs 197-
  95: {angle_z_2d: u16}
  96: {dummy: u8} #@ rs2 491-
  97: {note_link: u16}
  98: {note_template: u16}
  100: {stack1: {obj: u16, count: u16}}
  101: {stack2: {obj: u16, count: u16}}
  102: {stack3: {obj: u16, count: u16}}
  103: {stack4: {obj: u16, count: u16}}
  104: {stack5: {obj: u16, count: u16}}
  105: {stack6: {obj: u16, count: u16}}
  106: {stack7: {obj: u16, count: u16}}
  107: {stack8: {obj: u16, count: u16}}
  108: {stack9: {obj: u16, count: u16}}
  109: {stack10: {obj: u16, count: u16}}
  110: {resize_x: u16}
  111: {resize_y: u16}
  112: {resize_z: u16}
  113: {ambient: i8}
  114: {contrast: i8}
  115: {team: u8}
  121: {lent_link: u16} #@ rs2 491-
  122: {lent_template: u16} #@ rs2 491-
  125: {male_offset: {x: i8, y: i8, z: i8}} #@ rs2 491-
  126: {female_offset: {x: i8, y: i8, z: i8}} #@ rs2 491-
  127: {cursor1: {option: u8+1, cursor: u16}} #@ rs2 491-
  128: {cursor2: {option: u8+1, cursor: u16}} #@ rs2 491-
  129: {inventory_cursor1: {option: u8+1, cursor: u16}} #@ rs2 491-
  130: {inventory_cursor2: {option: u8+1, cursor: u16}} #@ rs2 491-
  132: {quests: [list, u8, u16]} #@ rs2 531-
  134: {pick_size_shift: u8} #@ rs2 622-
  139: {bought_link: u16} #@ osrs 60-, rs2 622-
  140: {bought_template: u16} #@ osrs 60-, rs2 622-
  142: {op_cursor1: u16} #@ rs2 668-
  143: {op_cursor2: u16} #@ rs2 668-
  144: {op_cursor3: u16} #@ rs2 668-
  145: {op_cursor4: u16} #@ rs2 668-
  146: {op_cursor5: u16} #@ rs2 668-
  148: {placeholder_link: u16} #@ osrs 100-
  149: {placeholder_template: u16} #@ osrs 100-
  150: {inventory_op_cursor1: u16} #@ rs2 668-
  151: {inventory_op_cursor2: u16} #@ rs2 668-
  152: {inventory_op_cursor3: u16} #@ rs2 668-
  153: {inventory_op_cursor4: u16} #@ rs2 668-
  154: {inventory_op_cursor5: u16} #@ rs2 668-
  160: {never_stackable: flag} #@ osrs 239-
  200: {subop: {option: u8+1, subop: u8, text: text}} #@ osrs 237-
  201: {multi_op: {option: u8+1, varp: id16, varbit: id16, min: i32, max: i32, text: text}} #@ osrs 237-
  202: {multi_subop: {option: u8+1, subop: u16, varp: id16, varbit: id16, min: i32, max: i32, text: text}} #@ osrs 237-
  249: {params: params} #@ osrs 136-, rs2 491-

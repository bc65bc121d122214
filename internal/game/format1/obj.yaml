# Items, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 10}
label: name
opcodes:
  1: {model: u16}
  2: {name: text}
  3: {description: text}
  4: {zoom_2d: u16}
  5: {angle_x_2d: u16}
  6: {angle_y_2d: u16}
  7: {offset_x_2d: i16}
  8: {offset_y_2d: i16}
  9: {text9: text}
  11: {stackable: flag}
  12: {cost: i32}
  13: {wear_slot: u8}
  14: {wear_slot2: u8}
  15: {untradeable: flag}
  16: {members: flag}
  23: {male_model: {model: u16, offset: u8}}
  24: {male_model2: u16}
  25: {female_model: {model: u16, offset: u8}}
  26: {female_model2: u16}
  27: {wear_slot3: u8}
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
  41: {retextures: [list, u8, {from: u16, to: u16}]}
  42: {shift_click_op: i8}
  43: {inventory_subops: {op: u8, subops: [map, until0, u8, text]}}
  44: {wide_model: i32}
  45: {wide_male_model: {model: i32, offset: u8}}
  46: {wide_male_model2: i32}
  47: {wide_male_model3: i32}
  48: {wide_female_model: {model: i32, offset: u8}}
  49: {wide_female_model2: i32}
  50: {wide_female_model3: i32}
  51: {wide_male_head: i32}
  52: {wide_male_head2: i32}
  53: {wide_female_head: i32}
  54: {wide_female_head2: i32}
  65: {grand_exchange: flag}
  75: {weight: i16} # grams
  78: {male_model3: u16}
  79: {female_model3: u16}
  90: {male_head: u16}
  91: {female_head: u16}
  92: {male_head2: u16}
  93: {female_head2: u16}
  94: {category: u16}
  95: {angle_z_2d: u16}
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
  139: {bought_link: u16}
  140: {bought_template: u16}
  148: {placeholder_link: u16}
  149: {placeholder_template: u16}
  160: {never_stackable: flag}
  200: {subop: {op: u8, subop: u8, text: text}}
  201: {multi_op: {op: u8, varp: id16, varbit: id16, min: i32, max: i32, text: text}}
  202: {multi_subop: {op: u8, subop: u16, varp: id16, varbit: id16, min: i32, max: i32, text: text}}
  249: {params: params}

# Items.
format: 2
kind: config
places:
  - {volume: 2, file: 10}
label: name
types:
  model: [u16, ref: model]
  angle: [u16, max: 2047, why: the client crashes when it draws the icon]
  option: [u8+1, max: 5]
  wide_model: [i32, ref: model]
  obj: [u16, ref: obj]
opcodes:
  1: {model: model}
  2: {name: text}
  3: {description: text}
  4: {zoom_2d: u16}
  5: {angle_x_2d: angle}
  6: {angle_y_2d: angle}
  7: {offset_x_2d: i16}
  8: {offset_y_2d: i16}
  9: {text9: text}
  11: {stackable: flag}
  12: {cost: i32}
  13: {wear_slot: u8}
  14: {wear_slot2: u8}
  15: {untradeable: flag}
  16: {members: flag}
  23: {male_model: {model: model, offset: u8}}
  24: {male_model2: model}
  25: {female_model: {model: model, offset: u8}}
  26: {female_model2: model}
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
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
  42: {shift_click_op: i8} # counts from 0
  43: {inventory_subops: [{option: option, subops: [map, until0, u8, text]}, repeats: true]}
  44: {wide_model: wide_model}
  45: {wide_male_model: {model: wide_model, offset: u8}}
  46: {wide_male_model2: wide_model}
  47: {wide_male_model3: wide_model}
  48: {wide_female_model: {model: wide_model, offset: u8}}
  49: {wide_female_model2: wide_model}
  50: {wide_female_model3: wide_model}
  51: {wide_male_head: wide_model}
  52: {wide_male_head2: wide_model}
  53: {wide_female_head: wide_model}
  54: {wide_female_head2: wide_model}
  65: {grand_exchange: flag}
  75: {weight: i16} # grams
  78: {male_model3: model}
  79: {female_model3: model}
  90: {male_head: model}
  91: {female_head: model}
  92: {male_head2: model}
  93: {female_head2: model}
  94: {category: u16}
  95: {angle_z_2d: angle}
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
  139: {bought_link: obj}
  140: {bought_template: obj}
  148: {placeholder_link: obj}
  149: {placeholder_template: obj}
  160: {never_stackable: flag}
  200: {subop: [{option: option, subop: u8, text: text}, repeats: true]}
  201: {multi_op: [{option: option, varp: [id16, ref: varp], varbit: [id16, ref: varbit], min: i32, max: i32, text: text}, repeats: true]}
  202: {multi_subop: [{option: option, subop: u16, varp: [id16, ref: varp], varbit: [id16, ref: varbit], min: i32, max: i32, text: text}, repeats: true]}
  249: {params: params}

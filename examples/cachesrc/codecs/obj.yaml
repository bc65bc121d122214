# Items.
format: 2
kind: config
places:
  - {volume: 2, file: 10}
label: name
types:
  model: [u16, ref: model]
  angle: [u16, max: 2047, why: the client crashes when it draws the icon]
  obj: [u16, ref: obj]
opcodes:
  1: {model: model}
  2: {name: text}
  4: {zoom_2d: u16}
  5: {angle_x_2d: angle}
  6: {angle_y_2d: angle}
  7: {offset_x_2d: i16}
  8: {offset_y_2d: i16}
  11: {stackable: flag}
  12: {cost: i32}
  16: {members: flag}
  23: {male_model: {model: model, offset: u8}}
  24: {male_model2: model}
  25: {female_model: {model: model, offset: u8}}
  26: {female_model2: model}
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
  78: {male_model3: model}
  79: {female_model3: model}
  90: {male_head: model}
  91: {female_head: model}
  92: {male_head2: model}
  93: {female_head2: model}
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
other_builds:
  description: builds from 221
  text9: builds from 197
  wear_slot: builds from 209
  wear_slot2: builds from 209
  untradeable: builds from 238
  wear_slot3: builds from 209
  shift_click_op: builds from 128
  inventory_subops: builds from 224
  wide_model: builds from 237
  wide_male_model: builds from 237
  wide_male_model2: builds from 237
  wide_male_model3: builds from 237
  wide_female_model: builds from 237
  wide_female_model2: builds from 237
  wide_female_model3: builds from 237
  wide_male_head: builds from 237
  wide_male_head2: builds from 237
  wide_female_head: builds from 237
  wide_female_head2: builds from 237
  grand_exchange: builds from 60
  weight: builds from 209
  category: builds from 197
  bought_link: builds from 60
  bought_template: builds from 60
  placeholder_link: builds from 100
  placeholder_template: builds from 100
  never_stackable: builds from 239
  subop: builds from 237
  multi_op: builds from 237
  multi_subop: builds from 237
  params: builds from 136

# Items.
format: 2
kind: config
places:
  - {volume: 19, child_bits: 8}
label: name
types:
  model: [u16, ref: model]
  angle: [u16, max: 2047, why: the client crashes when it draws the icon]
  obj: [u16, ref: obj]
  cursor: [u16, ref: cursor]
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
  18: {stack_size: u16}
  23: {male_model: {model: model}}
  24: {male_model2: model}
  25: {female_model: {model: model}}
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
  42: {recolor_palette: [list, u8, i8]}
  65: {grand_exchange: flag}
  78: {male_model3: model}
  79: {female_model3: model}
  90: {male_head: model}
  91: {female_head: model}
  92: {male_head2: model}
  93: {female_head2: model}
  95: {angle_z_2d: angle}
  96: {dummy: u8}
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
  121: {lent_link: obj}
  122: {lent_template: obj}
  125: {male_offset: {x: i8, y: i8, z: i8}}
  126: {female_offset: {x: i8, y: i8, z: i8}}
  127: {cursor1: {option: u8+1, cursor: cursor}}
  128: {cursor2: {option: u8+1, cursor: cursor}}
  129: {inventory_cursor1: {option: u8+1, cursor: cursor}}
  130: {inventory_cursor2: {option: u8+1, cursor: cursor}}
  132: {quests: [list, u8, [u16, ref: quest]]}
  134: {pick_size_shift: u8}
  139: {bought_link: obj}
  140: {bought_template: obj}
  249: {params: params}
other_builds:
  value10: builds up to 467
  wear_slot: builds from 668
  wear_slot2: builds from 668
  wear_slot3: builds from 668
  menu_color: builds from 668
  recolor_slots: builds from 668
  retexture_slots: builds from 668
  op_cursor1: builds from 668
  op_cursor2: builds from 668
  op_cursor3: builds from 668
  op_cursor4: builds from 668
  op_cursor5: builds from 668
  inventory_op_cursor1: builds from 668
  inventory_op_cursor2: builds from 668
  inventory_op_cursor3: builds from 668
  inventory_op_cursor4: builds from 668
  inventory_op_cursor5: builds from 668

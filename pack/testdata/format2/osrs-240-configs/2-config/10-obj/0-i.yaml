model: 361
name: i
description: s
zoom_2d: 257
angle_x_2d: 3
angle_y_2d: 515
offset_x_2d: 515
offset_y_2d: 257
text9: i
stackable: true
cost: 16843008
wear_slot: 1
wear_slot2: 105
untradeable: true
members: true
male_model: {model: 259, offset: 0}
male_model2: 26995
female_model: {model: 26881, offset: 115}
female_model2: 258
wear_slot3: 1
op1: a
op2: a
op3: a
op4: s
op5: i
inventory_op1: s
inventory_op2: i
inventory_op3: i
inventory_op4: i
inventory_op5: a
recolors: []
team: 3
retextures: []
note_link: 29537
shift_click_op: 1
inventory_subops: {option: 3, subops: {}}
wide_model: 196609
wide_male_model: {model: 3, offset: 3}
wide_male_model2: 23134323
wide_male_model3: 1936261217
wide_female_model: {model: 1627419489, offset: 115}
wide_female_model2: 131937
wide_female_model3: 6356992
wide_male_head: 16806659
wide_male_head2: 16867585
wide_female_head: 1761768192
wide_female_head2: 16777984
grand_exchange: true
weight: 24937
male_model3: 29443
female_model3: 26985
male_head: 105
female_head: 1
male_head2: 256
female_head2: 770
category: 609
angle_z_2d: 105
note_template: 259
stack1: {obj: 768, count: 770}
stack2: {obj: 24832, count: 883}
stack3: {obj: 24833, count: 29443}
stack4: {obj: 256, count: 361}
stack5: {obj: 371, count: 24832}
stack6: {obj: 0-i, count: 256}
stack7: {obj: 512, count: 26881}
stack8: {obj: 3, count: 24832}
stack9: {obj: 256, count: 769}
stack10: {obj: 259, count: 0}
resize_x: 26882
resize_y: 29555
resize_z: 371
ambient: 1
contrast: 1
bought_link: 26882
bought_template: 361
placeholder_link: 24937
placeholder_template: 29440
never_stackable: true
subop: {option: 1, subop: 1, text: ""}
multi_op: {option: 1, varp: 0, varbit: 26882, min: 873, max: 33620083, text: ""}
multi_subop: {option: 2, subop: 768, varp: 515, varbit: 512, min: 6910720, max: 1627390313, text: ""}
params:
  221545: ""

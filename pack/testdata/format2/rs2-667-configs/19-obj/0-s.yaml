model: 1
name: s
zoom_2d: 883
angle_x_2d: 3
angle_y_2d: 770
offset_x_2d: 26881
offset_y_2d: 29555
stackable: true
cost: 1761673331
members: true
stack_size: 361
male_model: {model: 24835}
male_model2: 115
female_model: {model: 256}
female_model2: 256
op1: i
op2: s
op3: s
op4: a
op5: s
inventory_op1: a
inventory_op2: a
inventory_op3: a
inventory_op4: a
inventory_op5: s
recolors: []
team: 97
retextures: []
note_link: 24937
recolor_palette: [2]
grand_exchange: true
male_model3: 29441
female_model3: 105
male_head: 1
female_head: 26883
male_head2: 24929
female_head2: 512
angle_z_2d: 2
dummy: 97
note_template: 2
stack1: {obj: 371, count: 2}
stack2: {obj: 768, count: 105}
stack3: {obj: 24937, count: 1}
stack4: {obj: 771, count: 29440}
stack5: {obj: 24947, count: 97}
stack6: {obj: 26881, count: 26882}
stack7: {obj: 361, count: 3}
stack8: {obj: 29443, count: 1}
stack9: {obj: 97, count: 257}
stack10: {obj: 29440, count: 0}
resize_x: 29440
resize_y: 513
resize_z: 361
ambient: 1
contrast: 3
lent_link: 26880
lent_template: 115
male_offset: {x: 105, y: 1, z: 0}
female_offset: {x: 1, y: 1, z: 97}
cursor1: {option: 3, cursor: 97}
cursor2: {option: 2, cursor: 257}
inventory_cursor1: {option: 106, cursor: 97}
inventory_cursor2: {option: 4, cursor: 0}
quests: [0-i]
pick_size_shift: 105
bought_link: 257
bought_template: 371
params:
  6356993: ""

sprite: 768
hover_sprite: 115
text: i
text_color: 0x730069
hover_text_color: 0x020000
text_size: 115
shown_on: 1
random_offset: 1
op1: s
op2: a
op3: s
op4: a
op5: i
polygon: {points: [], fill: 0x2017373, outlines: [], point_outlines: []}
not_listed: true
op_target: a
arrow_sprite: 29442
category: 769
text_outline: 0x69010061
text_background: 0x000102
dashes: {length: 0, gap: 1, offset: 0}
text_offset: {x: 256, y: 0}
flash_sprite: 24947
minimap_scale: 1
align_x: 105
align_y: 105

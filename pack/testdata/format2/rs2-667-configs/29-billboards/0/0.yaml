texture: 617
size: {width: 29555, height: 97}
value3: 115
blend_mode: 2
color_mode: 105
flag6: true
hide_face: true

model: 105
anim: 768
wide_model: 33751555
resize_horizontal: 105
resize_vertical: 361
rotation: 361
ambient: 105
contrast: 97
no_rotate: true
recolors:
  - {from: 26880, to: 257}
retextures:
  - {from: 371, to: 256}

model: 256
anim: 512
resize_horizontal: 29442
resize_vertical: 26881
rotation: 105
ambient: 105
contrast: 1
tilt: true
loop: true
follow_ground: true
follow_ceiling: true
stretch_to_ceiling: true
tree_skew: 2
tilt_to_ground: 97
wide_tilt_to_ground: 16806656
recolors:
  - {from: 1, to: 769}
retextures:
  - {from: 768, to: 1}

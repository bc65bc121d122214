model: 1-lantern # a reference: the number decides the bytes, and the label is checked
name: Brass lantern
inventory_op1: Light
cost: 120
recolors:
  - {from: 39995, to: 7872} # iron to brass; rgb(217, 163, 38) would do too
zoom_2d: 1040
angle_x_2d: 80
note_link: 2-cert_brass_lantern

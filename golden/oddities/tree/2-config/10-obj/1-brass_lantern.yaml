model: 1
name: Brass lantern
inventory_op1: Light
cost: 120
recolors:
  - {from: 61, to: 8128}

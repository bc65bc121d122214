model: 1
name: Lamp oil
stackable: true
cost: 4
members: true
params:
  1: 600
  2: Smells of fish

name: Lamp oil
params:
  1: 600
  2: Smells of fish

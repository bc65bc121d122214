# A model for each shape that a map may place: 0 is a straight wall, and 2 a corner.
shaped_models:
  - {model: 6-wall, shape: 0}
  - {model: 6-wall, shape: 2}
name: Wall
active: 0

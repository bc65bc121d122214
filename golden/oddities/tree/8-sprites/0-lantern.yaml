width: 32
height: 32
frames:
  - {x: 4, y: 0}

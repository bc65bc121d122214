# Pictures of scenery on the minimap.
format: 2
kind: config
places:
  - {volume: 2, file: 34}
types:
  sprite: [u16, ref: sprite]
opcodes:
  1: {sprite: sprite}
  2: {color: rgb}
  3: {stretch: flag}
  4: {no_sprite: flag}

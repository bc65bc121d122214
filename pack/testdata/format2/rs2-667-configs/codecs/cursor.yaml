# Mouse cursors.
format: 2
kind: config
places:
  - {volume: 2, file: 33}
types:
  sprite: [u16, ref: sprite]
opcodes:
  1: {sprite: sprite}
  2: {hotspot: {x: u8, y: u8}}

# Suns, moons and other things in a sky.
format: 2
kind: config
places:
  - {volume: 2, file: 30}
types:
  id: u16
opcodes:
  1: {size: u16}
  2: {at_sun: flag}
  3: {position: {x: i16, y: i16, z: i16}}
  4: {draw_mode: u8}
  5: {source: id} # a texture or a model, by draw_mode
  6: {color: rgb}
  7: {rotation: {x: i16, y: i16, z: i16}}

# Boats, and other parts of the world that move.
format: 2
kind: config
places:
  - {volume: 2, file: 72}
label: name
opcodes:
  2: {main_level: u8}
  4: {pivot_x: i16}
  5: {pivot_z: i16}
  6: {bounds_x: i16}
  7: {bounds_z: i16}
  8: {bounds_width: u16}
  9: {bounds_length: u16}
  12: {name: text}
  14: {active: flag}
  15: {op1: text}
  16: {op2: text}
  17: {op3: text}
  18: {op4: text}
  19: {op5: text}
  20: {category: u16}
  23: {click_target: u8}
  24: {click_mode: u8}
  25: {anim: [u16, ref: seq]}
  26: {minimap_sprite: [bigsmart, ref: sprite]}
  27: {overlap_color: hsl}

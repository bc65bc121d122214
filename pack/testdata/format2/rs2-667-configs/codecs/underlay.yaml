# Ground colours.
format: 2
kind: config
places:
  - {volume: 2, file: 1}
opcodes:
  1: {color: rgb}
  2: {texture: [id16, ref: texture]}
  3: {texture_size: u16}
  4: {no_hard_shadow: flag}
  5: {no_occlude: flag}

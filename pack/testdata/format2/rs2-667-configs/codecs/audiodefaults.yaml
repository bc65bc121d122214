# The title music.
format: 2
kind: config
places:
  - {volume: 28, file: 4}
opcodes:
  1: {theme: [u16, ref: song]}

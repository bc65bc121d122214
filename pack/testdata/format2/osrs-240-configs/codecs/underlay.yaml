# Ground colours.
format: 2
kind: config
places:
  - {volume: 2, file: 1}
opcodes:
  1: {color: rgb}

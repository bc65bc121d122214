# Ground colours, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 1}
opcodes:
  1: {color: rgb}

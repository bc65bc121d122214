# Client variables.
format: 2
kind: config
places:
  - {volume: 2, file: 19}
opcodes:
  1: {type: char}
  2: {saved: flag}

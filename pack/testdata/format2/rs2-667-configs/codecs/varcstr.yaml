# Client variables that hold text.
format: 2
kind: config
places:
  - {volume: 2, file: 15}
opcodes:
  2: {saved: flag}

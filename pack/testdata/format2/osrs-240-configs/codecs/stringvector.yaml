# Lists of text that the client keeps.
format: 2
kind: config
places:
  - {volume: 2, file: 37}
opcodes:
  2: {saved: flag}

# Player variables, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 16}
opcodes:
  5: {client_code: u16}

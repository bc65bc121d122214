# Player variables.
format: 2
kind: config
places:
  - {volume: 2, file: 16}
opcodes:
  5: {client_code: u16}

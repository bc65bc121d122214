# Client variables.
format: 2
kind: config
places:
  - {volume: 2, file: 19}
opcodes:
  2: {saved: flag}
  3: {array_type_id: u16}

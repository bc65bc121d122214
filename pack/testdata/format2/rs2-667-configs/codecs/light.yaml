# How lights flicker.
format: 2
kind: config
places:
  - {volume: 2, file: 31}
opcodes:
  1: {pattern: u8}
  2: {frequency: u16}
  3: {amplitude: u16}
  4: {offset: i16}

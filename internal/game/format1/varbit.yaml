# Bit ranges of player variables, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 14}
opcodes:
  1: {bits: {varp: u16, first: u8, last: u8}}

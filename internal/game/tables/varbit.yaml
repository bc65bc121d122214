# Bit ranges of player variables. #@ osrs
format: 2
kind: config
places:
  - {volume: 2, file: 14}
opcodes:
  1: {bits: {varp: u16, first: u8, last: u8}}

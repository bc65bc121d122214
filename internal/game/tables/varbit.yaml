# Bit ranges of player variables. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 14} #@ osrs, rs2 -487
  - {volume: 22, child_bits: 10} #@ rs2 488-
opcodes:
  1: {bits: {varp: [u16, ref: varp], first: [u8, max: 31], last: [u8, max: 31]}}

# Bit ranges of player variables.
format: 2
kind: config
places:
  - {volume: 22, child_bits: 10}
opcodes:
  1: {bits: {varp: [u16, ref: varp], first: [u8, max: 31], last: [u8, max: 31]}}

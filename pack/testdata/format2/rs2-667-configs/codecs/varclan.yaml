# Clan variables.
format: 2
kind: config
places:
  - {volume: 2, file: 47}
opcodes:
  1: {type: char}
  3: {bits: {var: [u16, ref: varclan], first: u8, last: u8}}

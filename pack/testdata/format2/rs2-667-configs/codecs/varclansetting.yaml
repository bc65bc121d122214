# Clan settings.
format: 2
kind: config
places:
  - {volume: 2, file: 54}
opcodes:
  1: {type: char}
  2: {bits: {var: [u16, ref: varclansetting], first: u8, last: u8}}

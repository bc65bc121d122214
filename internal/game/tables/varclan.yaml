# Clan variables. #@ osrs 194-, rs2 622-
format: 2
kind: config
places:
  - {volume: 2, file: 47}
opcodes:
  1: {type: char}
  2: {lifetime: u8} #@ osrs
  3: {bits: {var: u16, first: u8, last: u8}} #@ rs2

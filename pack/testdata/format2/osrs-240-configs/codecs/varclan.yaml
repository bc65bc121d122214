# Clan variables.
format: 2
kind: config
places:
  - {volume: 2, file: 47}
label: name
opcodes:
  1: {type: char}
  2: {lifetime: u8}
  10: {name: text0}

# Client variables. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 19}
opcodes:
  1: {type: char} #@ rs2 531-
  2: {saved: flag}
  3: {array_type_id: u16} #@ osrs 239-

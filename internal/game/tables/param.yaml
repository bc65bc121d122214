# The types and defaults of params. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 11}
opcodes:
  1: {type: char}
  2: {default: i32}
  4: {no_auto_disable: flag} #@ osrs, rs2 531-
  5: {default_text: text}
  7: {default_long: i64} #@ osrs 237-
  8: {type_id: u8} #@ osrs 237-

# The types and defaults of params, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 11}
opcodes:
  1: {type: char}
  2: {default: i32}
  4: {no_auto_disable: flag}
  5: {default_text: text}
  7: {default_long: i64}
  8: {type_id: u8}

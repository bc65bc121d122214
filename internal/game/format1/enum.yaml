# Look-up tables, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 8}
opcodes:
  1: {key_type: char}
  2: {value_type: char}
  3: {default_text: text}
  4: {default: i32}
  5: {texts: [map, u16, i32, text]}
  6: {values: [map, u16, i32, i32]}
  7: {longs: [map, u16, i32, i64]}
  8: {default_long: i64}

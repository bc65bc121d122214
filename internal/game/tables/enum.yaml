# Look-up tables. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 8} #@ osrs, rs2 -487
  - {volume: 17, child_bits: 8} #@ rs2 488-
opcodes:
  1: {key_type: char}
  2: {value_type: char}
  3: {default_text: text}
  4: {default: i32}
  5: {texts: [map, u16, i32, text]}
  6: {values: [map, u16, i32, i32]}
  7: {longs: [map, u16, i32, i64]} #@ osrs 237-
  7: {text_array: {size: u16, texts: [map, u16, u16, text]}} #@ rs2 622-
  8: {default_long: i64} #@ osrs 237-
  8: {value_array: {size: u16, values: [map, u16, u16, i32]}} #@ rs2 622-

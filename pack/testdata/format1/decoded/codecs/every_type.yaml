format: 1
kind: config
places:
  - {volume: 2, file: 99}
opcodes:
  1: {numbers: {a: u8, b: u16, c: u24, d: u32, e: i8, f: i16, g: i32, h: i64}}
  2: {packed: {a: id16, b: u8+1, c: smart, d: smart-1, e: bigsmart, f: rgb}}
  3: {words: {a: text, b: char}}
  4: {lit: flag}
  5: {unlit: flag}
  6: {params: params}
  7: {counted: [list, u16, smart]}
  8: {ended: [list, until0, u8]}
  9: {striped: [columns, u8, {a: u8, b: u16}]}
  10: {keyed: [map, u8, i32, text]}
  11: {masked: [mask, bigsmart]}
  12:
    short: u8
    long: u32

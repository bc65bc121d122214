# The bars over heads.
format: 2
kind: config
places:
  - {volume: 2, file: 33}
opcodes:
  1: {value1: u16}
  2: {show_priority: u8}
  3: {hide_priority: u8}
  4: {fade_at_once: flag}
  5: {duration: u16}
  6: {value6: u8}
  7: {full: [bigsmart, ref: sprite]}
  8: {empty: [bigsmart, ref: sprite]}
  11: {fade_start: u16}
  14: {segments: u8}
  15: {padding: u8}

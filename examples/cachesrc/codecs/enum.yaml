# Look-up tables.
format: 2
kind: config
places:
  - {volume: 2, file: 8}
types:
  value: [switch, value_type, {
    A: [i32, ref: seq], K: [i32, ref: idk], M: [i32, ref: song], o O: [i32, ref: obj], P: [i32, ref: synth],
    d: [i32, ref: sprite], f: [i32, ref: font], g: [i32, ref: enum], l: [i32, ref: loc], m: [i32, ref: model],
    n: [i32, ref: npc], t: [i32, ref: spotanim], v: [i32, ref: inv], J: [i32, ref: struct],
    Ð: [i32, ref: dbrow], µ: [i32, ref: mapelement], else: i32}]
opcodes:
  1: {key_type: char}
  2: {value_type: char}
  3: {default_text: text}
  4: {default: value}
  5: {texts: [map, u16, i32, text]}
  6: {values: [map, u16, i32, value]}
other_builds:
  longs: builds from 237
  default_long: builds from 237

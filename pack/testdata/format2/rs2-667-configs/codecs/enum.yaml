# Look-up tables.
format: 2
kind: config
places:
  - {volume: 17, child_bits: 8}
types:
  key: [i32, ref_by: {key_type: {
    A: seq, K: idk, M: song, o O: obj, P: synth, d: sprite, f: font, g: enum, l: loc, m: model, n: npc, t: spotanim,
    v: inv, J: struct, Ð: dbrow, µ: mapelement, j: jingle, x: texture, €: bas, "@": cursor, ":": quest, £: mapscene,
    «: sample, ×: hitmark}}]
  index: [u16, below: size, ref_by: {key_type: {
    A: seq, K: idk, M: song, o O: obj, P: synth, d: sprite, f: font, g: enum, l: loc, m: model, n: npc, t: spotanim,
    v: inv, J: struct, µ: mapelement, j: jingle, x: texture, €: bas, "@": cursor, ":": quest, £: mapscene,
    «: sample, ×: hitmark}}]
  value: [switch, value_type, {
    A: [i32, ref: seq], K: [i32, ref: idk], M: [i32, ref: song], o O: [i32, ref: obj], P: [i32, ref: synth],
    d: [i32, ref: sprite], f: [i32, ref: font], g: [i32, ref: enum], l: [i32, ref: loc], m: [i32, ref: model],
    n: [i32, ref: npc], t: [i32, ref: spotanim], v: [i32, ref: inv], J: [i32, ref: struct],
    Ð: [i32, ref: dbrow], µ: [i32, ref: mapelement], j: [i32, ref: jingle], x: [i32, ref: texture], €: [i32, ref: bas],
    "@": [i32, ref: cursor], ":": [i32, ref: quest], £: [i32, ref: mapscene], «: [i32, ref: sample], ×: [i32, ref: hitmark],
    else: i32}]
opcodes:
  1: {key_type: char}
  2: {value_type: char}
  3: {default_text: text}
  4: {default: value}
  5: {texts: [map, u16, key, text]}
  6: {values: [map, u16, key, value]}
  7: {text_array: {size: u16, texts: [map, u16, index, text]}}
  8: {value_array: {size: u16, values: [map, u16, index, value]}}

# The types and defaults of params.
format: 2
kind: config
places:
  - {volume: 2, file: 11}
types:
  value: [switch, type, {
    A: [i32, ref: seq], K: [i32, ref: idk], M: [i32, ref: song], o O: [i32, ref: obj], P: [i32, ref: synth],
    d: [i32, ref: sprite], f: [i32, ref: font], g: [i32, ref: enum], l: [i32, ref: loc], m: [i32, ref: model],
    n: [i32, ref: npc], t: [i32, ref: spotanim], v: [i32, ref: inv], J: [i32, ref: struct],
    Ð: [i32, ref: dbrow], µ: [i32, ref: mapelement], j: [i32, ref: jingle], x: [i32, ref: texture], €: [i32, ref: bas],
    "@": [i32, ref: cursor], ":": [i32, ref: quest], £: [i32, ref: mapscene], «: [i32, ref: sample], ×: [i32, ref: hitmark],
    else: i32}]
opcodes:
  1: {type: char}
  2: {default: value}
  4: {no_auto_disable: flag}
  5: {default_text: text}

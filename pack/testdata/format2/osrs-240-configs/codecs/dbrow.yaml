# Rows of database tables.
format: 2
kind: config
places:
  - {volume: 2, file: 38}
types:
  type: [smart, words: {
    0: int, 1: boolean, 6: seq, 7: color, 9: component, 10: idk, 11: song, 13: named_obj, 14: synth, 17: stat,
    22: coord, 23: sprite, 25: font, 26: enum, 28: jingle, 30: loc, 31: model, 32: npc, 33: obj, 36: string,
    37: spotanim, 39: inv, 41: category, 59: mapelement, 62: hitmark, 73: struct, 74: dbrow, 110: long}]
  row: [each, types, {
    string: text, long 49 56 71 115 116: i64, seq: [i32, ref: seq], idk: [i32, ref: idk],
    song: [i32, ref: song], named_obj: [i32, ref: obj], synth: [i32, ref: synth], sprite: [i32, ref: sprite],
    font: [i32, ref: font], enum: [i32, ref: enum], jingle: [i32, ref: jingle], loc: [i32, ref: loc],
    model: [i32, ref: model], npc: [i32, ref: npc], obj: [i32, ref: obj], spotanim: [i32, ref: spotanim],
    inv: [i32, ref: inv], mapelement: [i32, ref: mapelement], hitmark: [i32, ref: hitmark],
    struct: [i32, ref: struct], dbrow: [i32, ref: dbrow], else: i32}]
opcodes:
  3: {columns: {count: u8, list: [list, until255, {column: u8, types: [list, u8, type], rows: [list, smart, row]}]}}
  4: {table: [varint, ref: dbtable]}

# Quests.
format: 2
kind: config
places:
  - {volume: 2, file: 35}
label: name
types:
  sprite: [u16, ref: sprite]
opcodes:
  1: {name: text0}
  2: {sort_name: text0}
  3: {progress_varps: [list, u8, {varp: [u16, ref: varp], start: i32, end: i32}]}
  4: {progress_varbits: [list, u8, {varbit: [u16, ref: varbit], start: i32, end: i32}]}
  5: {parent: [u16, ref: quest]}
  6: {type: u8}
  7: {difficulty: u8}
  8: {members: flag}
  9: {points: u8}
  10: {start_coords: [list, u8, i32]}
  12: {via_coord: i32}
  13: {needs_quests: [list, u8, [u16, ref: quest]]}
  14: {needs_stats: [list, u8, {stat: u8, level: u8}]}
  15: {needs_points: u16}
  17: {sprite: sprite}
  18: {needs_varps: [list, u8, {varp: [i32, ref: varp], min: i32, max: i32, text: text}]}
  19: {needs_varbits: [list, u8, {varbit: [i32, ref: varbit], min: i32, max: i32, text: text}]}
  249: {params: params}

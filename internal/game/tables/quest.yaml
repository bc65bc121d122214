# Quests. #@ rs2 531-
format: 2
kind: config
places:
  - {volume: 2, file: 35}
opcodes:
  3: {progress_varps: [list, u8, {varp: u16, start: i32, end: i32}]}
  4: {progress_varbits: [list, u8, {varbit: u16, start: i32, end: i32}]}
  5: {parent: u16}
  6: {type: u8}
  7: {difficulty: u8}
  8: {members: flag}
  9: {points: u8}
  10: {start_coords: [list, u8, i32]}
  12: {via_coord: i32}
  13: {needs_quests: [list, u8, u16]}
  14: {needs_stats: [list, u8, {stat: u8, level: u8}]}
  15: {needs_points: u16}
  17: {sprite: u16} #@ osrs, rs2 -680
  17: {sprite: bigsmart} #@ rs2 681-
  18: {needs_varps: [list, u8, {varp: i32, min: i32, max: i32, text: text}]}
  19: {needs_varbits: [list, u8, {varbit: i32, min: i32, max: i32, text: text}]}
  249: {params: params}

name: i
sort_name: a
progress_varps:
  - {varp: 24832, start: 1929445376, end: 1761607795}
progress_varbits:
  - {varbit: 26995, start: 105, end: 33649409}
parent: 24833
type: 1
difficulty: 1
members: true
points: 115
start_coords: [1761739523]
via_coord: 769
needs_quests: [0-i]
needs_stats:
  - {stat: 97, level: 105}
needs_points: 3
sprite: 515
needs_varps:
  - {varp: 50331651, min: 1936261120, max: 1627455488, text: ""}
needs_varbits:
  - {varbit: 1935761667, min: 16778099, max: 16998656, text: ""}
params:
  513: ""

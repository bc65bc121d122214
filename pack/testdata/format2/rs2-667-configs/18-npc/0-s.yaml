models: [3]
name: s
size: 1
op1: i
op2: s
op3: a
op4: a
op5: i
recolors: []
resize_horizontal: 2
retextures:
  - {from: 770, to: 29440}
recolor_palette: [0]
heads: [3]
not_on_minimap: true
combat_level: 353
resize_vertical: 515
always_on_top: true
ambient: 1
contrast: 2
head_icon: 257
turn_speed: 26881
multi: {varbit: 3, varp: 26880, npcs: [771]}
inactive: true
no_walk_smoothing: true
no_shadow: true
shadow_colors: {outer: 26977, inner: 29545}
shadow_alphas: {outer: 1, inner: 2}
multi_with_default: {varbit: 1, varp: 26881, default: 0-s, npcs: [24929]}
movement: 1
model_offsets:
  - {index: 0, x: 0, y: 3, z: 0}
health_bar: 24929
overlay_height: 26882
spawn_direction: 1
bas: 26881
move_speed: 2
move_sounds: {idle: 0, crawl: 514, walk: 105, run: 371, range: 1}
cursor1: {option: 3, cursor: 1}
cursor2: {option: 116, cursor: 105}
attack_cursor: 883
cover_marker: 3
timer_bar: 24833
sound_volume: 3
follower: true
map_icon: 105
always_at_bottom: true
members_op1: i
members_op2: s
members_op3: s
members_op4: a
members_op5: s
tint: {hue: 1, saturation: 105, lightness: 105, amount: 0}
attack_op_moves: true
attack_op_stays: true
quests: [115]
sounds_are_samples: true
pick_size: 1
sound_rate: {min: 26977, max: 257}
pick_size_shift: 97
sound_full_range: 2
params:
  29441: ""

shapes: []
map_scene_mirrors: true
name: ""
map_scene_rotates: true
shapes_by_detail:
  high: []
  low:
    - {shape: 3, models: []}
width: 2
length: 1
no_block_walk: true
no_block_range: true
active: 97
follow_ground: true
share_light: true
occlude: true
anim: 512
block_walk: true
wall_width: 2
ambient: 97
op1: a
op2: a
op3: i
op4: i
op5: a
contrast: 3
recolors:
  - {from: 105, to: 257}
retextures:
  - {from: 353, to: 1}
recolor_palette: [1]
mirror: true
no_shadow: true
resize_x: 256
resize_y: 257
resize_z: 617
blocked_sides: 115
offset_x: 26883
offset_y: 627
offset_z: 257
force_decor: true
break_route_finding: true
raise_objs: 115
multi: {varbit: 29440, varp: 0, locs: [29555]}
sound: {sound: 256, range: 3}
random_sound: {min_delay: 1, max_delay: 115, range: 3, sounds: []}
tree_skew: 1
textured_only: true
no_hard_shadow: true
no_random_frame: true
members: true
multi_with_default: {varbit: 2, varp: 26880, default: 0, locs: [256]}
tilt_to_ground: 26880
follow_ceiling: true
stretch_to_height: 1
flag98: true
cursor1: {option: 4, cursor: 361}
cursor2: {option: 4, cursor: 26880}
map_scene_angle: 2
map_scene_icon: 256
no_occlude: true
sound_volume: 2
random_anims:
  - {anim: 0, weight: 97}
map_icon: 769
members_op1: i
members_op2: i
members_op3: a
members_op4: i
members_op5: s
quests: [256]
wide_tilt_to_ground: 16908403
tint: {hue: 0, saturation: 115, lightness: 0, amount: 1}
late_offset_x: 771
late_offset_y: 29545
late_offset_z: 105
surface_height: 24937
sound_is_sample: true
random_sounds_are_samples: true
occlude_height: 97
occlude_offset: 97
sound_rate: {min: 353, max: 257}
flag177: true
sound_full_range: 105
params:
  24937: ""

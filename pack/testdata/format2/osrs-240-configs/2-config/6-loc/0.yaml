shaped_models: []
name: ""
models: [29442]
wide_shaped_models:
  - {model: 1627616097, shape: 3}
wide_models: [1929472259]
width: 115
length: 1
no_block_walk: true
no_block_range: true
active: 115
follow_ground: true
share_light: true
occlude: true
anim: 29440
block_walk: true
wall_width: 3
ambient: 115
op1: i
op2: s
op3: i
op4: s
op5: a
contrast: 1
recolors:
  - {from: 29442, to: 115}
retextures:
  - {from: 2, to: 770}
category: 115
mirror: true
no_shadow: true
resize_x: 24929
resize_y: 353
resize_z: 97
map_scene: 1
blocked_sides: 1
offset_x: 258
offset_y: 771
offset_z: 513
force_decor: true
break_route_finding: true
raise_objs: 97
multi: {varbit: 1, varp: 2, locs: [770]}
sound: {sound: 26880, range: 0, full_range: 1}
random_sound: {min_delay: 0, max_delay: 873, range: 1, full_range: 105, sounds: []}
tree_skew: 3
map_icon: 353
no_random_frame: true
keep_anim_on_change: true
sound_curve: 1
multi_with_default: {varbit: 0, varp: 873, default: 24937, locs: [24937]}
sound_fade: {in_curve: 3, in_time: 1, out_curve: 115, out_time: 371}
flag94: true
cross_world_sound: 1
thickness: 1
subop: {option: 3, subop: 2, text: ""}
multi_op: {option: 4, varp: 29440, varbit: 371, min: 1627414787, max: 513, text: ""}
multi_subop: {option: 2, subop: 2, varp: 24832, varbit: 514, min: 23683433, max: 66304, text: ""}
params:
  7537001: ""

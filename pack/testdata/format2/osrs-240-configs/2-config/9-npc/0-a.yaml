models: [24834]
name: a
size: 1
idle_anim: 371
walk_anim: 617
turn_left_anim: 29555
turn_right_anim: 883
walk_anims: {forward: 115, back: 26985, left: 24832, right: 29440}
category: 26883
op1: i
op2: s
op3: i
op4: s
op5: a
recolors: []
resize_horizontal: 0
retextures:
  - {from: 865, to: 371}
heads: [1]
wide_models: [65536]
wide_heads: [50361193]
attack: 512
defence: 115
strength: 26977
hitpoints: 29537
ranged: 26995
magic: 257
not_on_minimap: true
combat_level: 256
resize_vertical: 24834
always_on_top: true
ambient: 115
contrast: 3
head_icons:
  0: {sprite: 29443, frame: -1}
turn_speed: 105
multi: {varbit: 256, varp: 513, npcs: [24833]}
inactive: true
no_walk_smoothing: true
always_at_bottom: true
run_anim: 1
run_anims: {forward: 24833, back: 0-a, left: 105, right: 115}
crawl_anim: 617
crawl_anims: {forward: 883, back: 769, left: 26880, right: 26977}
multi_with_default: {varbit: 514, varp: 97, default: 257, npcs: [0-a]}
follower: true
low_priority_ops: true
overlay_height: 24929
footprint_size: 771
flag129: true
idle_during_anim: true
hide_on_overlap: true
overlap_color: 26881
flag147: true
sound: {sound: 26985, range: 0, full_range: 0}
sound_curve: 1
sound_fade: {in_curve: 2, in_time: 105, out_curve: 1, out_time: 353}
cross_world_sound: 2
random_sound: {min_delay: 26880, max_delay: 513, range: 2, full_range: 0, sounds: []}
params:
  197235: ""
subop: {option: 2, subop: 0, text: ""}
multi_op: {option: 2, varp: 353, varbit: 371, min: 0, max: 33751145, text: ""}
multi_subop: {option: 1, subop: 97, varp: 29555, varbit: 26880, min: 1761702657, max: 1761673217, text: ""}

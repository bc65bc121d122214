frames: []
walk_merge: []
loop_frames: 512
stretches: true
priority: 97
left_hand: -253
right_hand: 24322
max_loops: 1
move_before: 115
move_during: 2
on_repeat: 105
interface_frames:
  - {frame: 353, set: 26880}
keyframe_set: 1627455744
sounds:
  - {frame: 768, sound: 24832, weight: 0, loops: 2, range: 3, full_range: 105}
keyframe_range: {start: 29537, end: 26977}
height_offset: 3
keyframe_walk_merge: [0]
cross_world_sound: true

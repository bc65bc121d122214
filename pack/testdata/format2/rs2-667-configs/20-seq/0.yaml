frames: []
walk_merge: []
loop_frames: 256
priority: 1
left_hand: -415
right_hand: 24322
max_loops: 105
move_before: 2
move_during: 2
on_repeat: 1
interface_frames:
  - {frame: 258, set: 256}
sounds:
  - {}
relight: true
tween: true
flag16: true
sounds_are_samples: true
sound_volume: {frame: 115, volume: 105}
sound_rate: {frame: 115, min: 0, max: 256}

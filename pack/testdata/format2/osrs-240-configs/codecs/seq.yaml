# Animations.
format: 2
kind: config
places:
  - {volume: 2, file: 12}
types:
  held: [u16, ref: obj, offset: 512, none: 0, words: {511: no_obj, 65535: hidden}]
opcodes:
  1: {frames: [columns, u16, {delay: u16, frame: u16, set: [u16, ref: anim, child: frame]}]}
  2: {loop_frames: u16}
  3: {walk_merge: [list, u8, u8]}
  4: {stretches: flag}
  5: {priority: u8}
  6: {left_hand: held}
  7: {right_hand: held}
  8: {max_loops: u8}
  9: {move_before: u8}
  10: {move_during: u8}
  11: {on_repeat: u8}
  12: {interface_frames: [columns, u8, {frame: id16, set: [u16, ref: anim, child: frame]}]}
  13: {keyframe_set: [i32, ref: keyframes]}
  14: {sounds: [list, u16, {frame: u16, sound: [id16, ref: synth], weight: u8, loops: u8, range: u8, full_range: u8}]}
  15: {keyframe_range: {start: u16, end: u16}}
  16: {height_offset: i8}
  17: {keyframe_walk_merge: [list, u8, u8]}
  19: {cross_world_sound: flag}
other_builds:
  keyframe_sounds: builds 202 to 225
  name: builds 230 to 231

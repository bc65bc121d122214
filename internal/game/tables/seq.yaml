# Animations. #@ osrs
format: 2
kind: config
places:
  - {volume: 2, file: 12}
label: name
opcodes:
  1: {frames: [columns, u16, {delay: u16, frame: u16, set: u16}]}
  2: {loop_frames: u16}
  3: {walk_merge: [list, u8, u8]}
  4: {stretches: flag}
  5: {priority: u8}
  6: {left_hand: u16} # 0 for nothing, or an obj + 512
  7: {right_hand: u16} # 0 for nothing, or an obj + 512
  8: {max_loops: u8}
  9: {move_before: u8}
  10: {move_during: u8}
  11: {on_repeat: u8}
  12: {interface_frames: [columns, u8, {frame: u16, set: u16}]}
  13:
    sounds_v1: [list, u8, {sound: u16, loops_and_range: u8}] # before build 220
    sounds_v2: [list, u8, {sound: id16, loops: u8, range: u8, full_range: u8}] # builds 220 to 225
    keyframe_set: i32
  14:
    keyframe_set_v1: i32 # before build 226
    sounds: [list, u16, {frame: u16, sound: id16, weight: u8, loops: u8, range: u8, full_range: u8}]
  15:
    keyframe_sounds_v1: [list, u16, {frame: u16, sound: u16, loops_and_range: u8}] # before build 220
    keyframe_sounds_v2: [list, u16, {frame: u16, sound: id16, loops: u8, range: u8, full_range: u8}] # builds 220 to 225
    keyframe_range: {start: u16, end: u16}
  16:
    keyframe_range_v1: {start: u16, end: u16} # before build 226
    height_offset: i8
  17: {keyframe_walk_merge: [list, u8, u8]}
  18: {name: text}
  19: {cross_world_sound: flag}

# Animations. #@ osrs, rs2
format: 2
kind: config
places:
  - {volume: 2, file: 12} #@ osrs, rs2 -487
  - {volume: 20, child_bits: 7} #@ rs2 488-
label: name #@ osrs 230-231
types:
  held: [u16, ref: obj, offset: 512, none: 0, words: {511: no_obj, 65535: hidden}]
  sound: [u16, ref: synth] #@ rs2 499-530
  sound: [u16, ref: synth, ref_by: {sounds_are_samples: {true: sample}}] #@ rs2 531-
opcodes:
  1: {frames: [columns, u8, {delay: u16, frame: u16, set: [u16, ref: anim, child: frame]}]} #@ rs2 -456
  1: {frames: [columns, u16, {delay: u16, frame: u16, set: [u16, ref: anim, child: frame]}]} #@ osrs, rs2 457-
  2: {loop_frames: u16}
  3: {walk_merge: [list, u8, u8]}
  4: {stretches: flag} #@ osrs, rs2 -620
  5: {priority: u8}
  6: {left_hand: held}
  7: {right_hand: held}
  8: {max_loops: u8}
  9: {move_before: u8}
  10: {move_during: u8}
  11: {on_repeat: u8}
  12: {interface_frames: [columns, u8, {frame: id16, set: [u16, ref: anim, child: frame]}]}
  13: {sounds: [list, u8, {sound: [u16, ref: synth, none: 0], loops: [u4, default: 0], range: [u4, default: 0]}]} #@ osrs -219, rs2 436-498
  13: {sounds: [list, u8, {sound: [u16, ref: synth, none: 0, words: {65535: silent}], loops: u8, range: u8, full_range: u8}]} #@ osrs 220-225
  13: {sounds: [list, u16, {_count: u8, if _count > 0: {sound: sound, loops: u4, range: u4, others: [list, _count-1, sound, default: []]}}]} #@ rs2 499-
  13: {keyframe_set: [i32, ref: keyframes]} #@ osrs 226-
  14: {keyframe_set: [i32, ref: keyframes]} #@ osrs 202-225
  14: {sounds: [list, u16, {frame: u16, sound: [id16, ref: synth], weight: u8, loops: u8, range: u8, full_range: u8}]} #@ osrs 226-
  14: {relight: flag} #@ rs2 491-
  15: {keyframe_sounds: [list, u16, {frame: u16, sound: [u16, ref: synth, none: 0], loops: [u4, default: 0], range: [u4, default: 0]}]} #@ osrs 202-219
  15: {keyframe_sounds: [list, u16, {frame: u16, sound: [id16, ref: synth], loops: u8, range: u8, full_range: u8}]} #@ osrs 220-225
  15: {keyframe_range: {start: u16, end: u16}} #@ osrs 226-
  15: {tween: flag} #@ rs2 491-
  16: {keyframe_range: {start: u16, end: u16}} #@ osrs 202-225
  16: {height_offset: i8} #@ osrs 232-
  16: {flag16: flag} #@ rs2 491-
  17: {keyframe_walk_merge: [list, u8, u8]} #@ osrs 202-
  18: {name: text} #@ osrs 230-231
  18: {sounds_are_samples: flag} #@ rs2 531-
  19: {cross_world_sound: flag} #@ osrs 231-
  19: {sound_volume: [{frame: u8, volume: u8}, repeats: true]} #@ rs2 622-
  20: {sound_rate: [{frame: u8, min: u16, max: u16}, repeats: true]} #@ rs2 622-
  22: {value22: u8} #@ rs2 668-
  249: {params: params} #@ rs2 668-

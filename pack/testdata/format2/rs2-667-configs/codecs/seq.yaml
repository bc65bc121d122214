# Animations.
format: 2
kind: config
places:
  - {volume: 20, child_bits: 7}
types:
  held: [u16, ref: obj, offset: 512, none: 0, words: {511: no_obj, 65535: hidden}]
  sound: [u16, ref: synth, ref_by: {sounds_are_samples: {true: sample}}]
opcodes:
  1: {frames: [columns, u16, {delay: u16, frame: u16, set: [u16, ref: anim, child: frame]}]}
  2: {loop_frames: u16}
  3: {walk_merge: [list, u8, u8]}
  5: {priority: u8}
  6: {left_hand: held}
  7: {right_hand: held}
  8: {max_loops: u8}
  9: {move_before: u8}
  10: {move_during: u8}
  11: {on_repeat: u8}
  12: {interface_frames: [columns, u8, {frame: id16, set: [u16, ref: anim, child: frame]}]}
  13: {sounds: [list, u16, {_count: u8, if _count > 0: {sound: sound, loops: u4, range: u4, others: [list, _count-1, sound, default: []]}}]}
  14: {relight: flag}
  15: {tween: flag}
  16: {flag16: flag}
  18: {sounds_are_samples: flag}
  19: {sound_volume: [{frame: u8, volume: u8}, repeats: true]}
  20: {sound_rate: [{frame: u8, min: u16, max: u16}, repeats: true]}
other_builds:
  stretches: builds up to 620
  value22: builds from 668
  params: builds from 668

# Graphic effects.
format: 2
kind: config
places:
  - {volume: 21, child_bits: 8}
types:
  model: [u16, ref: model]
  seq: [u16, ref: seq]
opcodes:
  1: {model: model}
  2: {anim: seq}
  4: {resize_horizontal: u16}
  5: {resize_vertical: u16}
  6: {rotation: u16}
  7: {ambient: u8}
  8: {contrast: u8}
  9: {tilt: flag}
  10: {loop: flag}
  11: {follow_ground: flag}
  12: {follow_ceiling: flag}
  13: {stretch_to_ceiling: flag}
  14: {tree_skew: u8}
  15: {tilt_to_ground: u16}
  16: {wide_tilt_to_ground: i32}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
other_builds:
  recolor_from1: builds up to 464
  recolor_from2: builds up to 464
  recolor_from3: builds up to 464
  recolor_from4: builds up to 464
  recolor_slots: builds from 668
  recolor_from5: builds up to 464
  retexture_slots: builds from 668
  recolor_from6: builds up to 464
  recolor_from7: builds up to 464
  recolor_from8: builds up to 464
  recolor_from9: builds up to 464
  recolor_from10: builds up to 464
  recolor_to1: builds up to 464
  recolor_to2: builds up to 464
  recolor_to3: builds up to 464
  recolor_to4: builds up to 464
  recolor_to5: builds up to 464
  recolor_to6: builds up to 464
  recolor_to7: builds up to 464
  recolor_to8: builds up to 464
  recolor_to9: builds up to 464
  recolor_to10: builds up to 464

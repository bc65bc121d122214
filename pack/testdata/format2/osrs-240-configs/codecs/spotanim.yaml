# Graphic effects.
format: 2
kind: config
places:
  - {volume: 2, file: 13}
types:
  model: [u16, ref: model]
  seq: [u16, ref: seq]
  wide_model: [i32, ref: model]
opcodes:
  1: {model: model}
  2: {anim: seq}
  3: {wide_model: wide_model}
  4: {resize_horizontal: u16}
  5: {resize_vertical: u16}
  6: {rotation: u16}
  7: {ambient: u8}
  8: {contrast: u8}
  10: {no_rotate: flag}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
other_builds:
  name: builds 230 to 231

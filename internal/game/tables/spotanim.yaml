# Graphic effects. #@ osrs
format: 2
kind: config
places:
  - {volume: 2, file: 13}
label: name
opcodes:
  1: {model: u16}
  2: {anim: u16}
  3: {wide_model: i32}
  4: {resize_horizontal: u16}
  5: {resize_vertical: u16}
  6: {rotation: u16}
  7: {ambient: u8}
  8: {contrast: u8}
  9: {name: text}
  10: {no_rotate: flag}
  40: {recolors: [list, u8, {from: u16, to: u16}]}
  41: {retextures: [list, u8, {from: u16, to: u16}]}

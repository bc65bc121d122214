# Paths, floors and water.
format: 2
kind: config
places:
  - {volume: 2, file: 4}
opcodes:
  1: {color: rgb}
  2: {texture: [u8, ref: texture]}
  3: {wide_texture: [id16, ref: texture]}
  5: {no_occlude: flag}
  7: {map_color: rgb}
  8: {flag8: flag}
  9: {texture_size: u16}
  10: {no_hard_shadow: flag}
  11: {priority: u8}
  12: {blend: flag}
  13: {water_color: rgb}
  14: {water_depth: u8}
  16: {water_offset: u8}
other_builds:
  value20: builds from 668
  value21: builds from 668
  value22: builds from 668

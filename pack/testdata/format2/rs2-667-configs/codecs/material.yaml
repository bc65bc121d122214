# How each procedural texture is drawn, by its id. One asset holds them all.
format: 2
kind: record
places:
  - {volume: 26, file: 0}
types:
  option: [bool, default: false]
  byte: [u8, default: 0]
  row:
    low_detail: option
    small: option
    hidden_faces: option
    brightness: byte
    shadow: byte
    effect: byte
    effect_value: byte
    average_color: hsl
    speed_u: [i8, default: 0]
    speed_v: [i8, default: 0]
    unused: option
    transposed: option
    mipmap: byte
    repeat_u: option
    repeat_v: option
    high_range: option
    color_op: byte
    effect_value2: [i32, default: 0]
    blend_mode: byte
type: [sparse, u16, row]

# How each procedural texture is drawn, by its id. One asset holds them all. #@ rs2 491-
format: 2
kind: record
places:
  - {volume: 26, file: 0}
types:
  option: [bool, default: false]
  byte: [u8, default: 0]
  row:
    low_detail: option
    opaque: option #@ rs2 -530
    small: option
    hidden_faces: option
    brightness: byte
    shadow: byte
    effect: byte
    effect_value: byte
    average_color: hsl
    speed_u: [i8, default: 0] #@ rs2 531-
    speed_v: [i8, default: 0] #@ rs2 531-
    unused: option #@ rs2 531-
    transposed: option #@ rs2 531-
    mipmap: byte #@ rs2 531-
    repeat_u: option #@ rs2 531-
    repeat_v: option #@ rs2 531-
    high_range: option #@ rs2 531-
    color_op: byte #@ rs2 531-
    effect_value2: [i32, default: 0] #@ rs2 531-
    blend_mode: byte #@ rs2 531-
type: [sparse, u16, row]

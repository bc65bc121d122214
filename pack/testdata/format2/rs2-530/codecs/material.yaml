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
    opaque: option
    small: option
    hidden_faces: option
    brightness: byte
    shadow: byte
    effect: byte
    effect_value: byte
    average_color: hsl
type: [sparse, u16, row]

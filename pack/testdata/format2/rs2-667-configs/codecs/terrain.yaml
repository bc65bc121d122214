# The ground of a map square.
format: 2
kind: terrain
places:
  - {volume: 5, child: 0, name: "m[0-9]*_[0-9]*"}
types:
  environment:
    _has: u8
    if _has & 1: {sun_color: rgb32}
    if _has & 2: {ambient: u16}
    if _has & 4: {sun: u16}
    if _has & 8: {backlight: u16}
    if _has & 16: {sun_direction: {x: i16, y: i16, z: i16}}
    if _has & 32: {fog_color: rgb32}
    if _has & 64: {fog_depth: u16}
    if _has & 128: {cube_map: [list, 6, u16]}
  light:
    spare: [u3, default: 0]
    lights_below: [bit, default: false]
    lights_above: [bit, default: false]
    level: u3
    x: u16
    z: u16
    height: u16
    _radius: u8
    first_span: [u16, hex: true]
    spans: [list, _radius, [list, 2, [u16, hex: true]], default: []]
    color: hsl
    phase: [u3, default: 0]
    flicker: [u5, default: 0, words: {31: custom}]
    if flicker = custom: {light: [u16, ref: light]}
  camera_level:
    heights_are: [u8, words: [zero, listed, copied]]
    if heights_are = listed: {heights: [list, 16, [list, 16, u8]]}
extras:
  - list
  - rest
  - - tagged
    - u8
    - 0: {environment: environment}
      1: {lights: [list, u8, light]}
      2: {bloom: [list, 3, u8]}
      128: {skybox: [u16, ref: skybox], x: i16, y: i16, z: i16, rotation: u16}
      129: {camera: [list, 4, camera_level]}

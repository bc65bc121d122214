# How water is drawn. #@ osrs 231-
format: 2
kind: config
places:
  - {volume: 2, file: 73}
opcodes:
  2: {normal1_scale: u16}
  4: {normal2_scale: u16}
  5: {reflection: u16}
  9: {foam_scale: u16}
  10: {foam_texture_scale: u16}
  14: {foam_depth: u16}
  25: {shininess: u16}
  27: {specular: u16}
  29: {normal1: u16}
  30: {normal2: u16}
  31: {normal3: u16}
  32: {normal3_scale: u16}
  33: {layer1_value1: u8}
  41: {layer2_value1: u8}
  49: {layer3_value1: u8}
  57: {layer4_value1: u8}
  65: {layer5_value1: u8}
  73: {layer6_value1: u8}
  85: {overrides_default: u8}
  86: {glow_texture: u16}
  87: {glow_texture_scale: u16}
  89: {glow_color: i32}
  92: {glow_mode: u8}
  96: {glow_uv_mode: u8}
  98: {deep_color: i32}

# How water is drawn.
format: 2
kind: config
places:
  - {volume: 2, file: 73}
types:
  texture: [u16, ref: texture]
  float: [u32, hex: true] # the bits of a 32-bit float
opcodes:
  2: {normal1_scale: u16}
  4: {normal2_scale: u16}
  5: {reflection: u16}
  9: {foam_scale: u16}
  10: {foam_texture_scale: u16}
  14: {foam_depth: u16}
  25: {shininess: u16}
  27: {specular: u16}
  29: {normal1: texture}
  30: {normal2: texture}
  31: {normal3: texture}
  32: {normal3_scale: u16}
  33: {layer1_value1: u8}
  34: {layer1_value2: float}
  35: {layer1_value3: float}
  36: {layer1_value4: float}
  37: {layer1_value5: {x: float, y: float}}
  38: {layer1_value6: {x: float, y: float}}
  39: {layer1_value7: float}
  40: {layer1_value8: float}
  41: {layer2_value1: u8}
  42: {layer2_value2: float}
  43: {layer2_value3: float}
  44: {layer2_value4: float}
  45: {layer2_value5: {x: float, y: float}}
  46: {layer2_value6: {x: float, y: float}}
  47: {layer2_value7: float}
  48: {layer2_value8: float}
  49: {layer3_value1: u8}
  50: {layer3_value2: float}
  51: {layer3_value3: float}
  52: {layer3_value4: float}
  53: {layer3_value5: {x: float, y: float}}
  54: {layer3_value6: {x: float, y: float}}
  55: {layer3_value7: float}
  56: {layer3_value8: float}
  57: {layer4_value1: u8}
  58: {layer4_value2: float}
  59: {layer4_value3: float}
  60: {layer4_value4: float}
  61: {layer4_value5: {x: float, y: float}}
  62: {layer4_value6: {x: float, y: float}}
  63: {layer4_value7: float}
  64: {layer4_value8: float}
  65: {layer5_value1: u8}
  66: {layer5_value2: float}
  67: {layer5_value3: float}
  68: {layer5_value4: float}
  69: {layer5_value5: {x: float, y: float}}
  70: {layer5_value6: {x: float, y: float}}
  71: {layer5_value7: float}
  72: {layer5_value8: float}
  73: {layer6_value1: u8}
  74: {layer6_value2: float}
  75: {layer6_value3: float}
  76: {layer6_value4: float}
  77: {layer6_value5: {x: float, y: float}}
  78: {layer6_value6: {x: float, y: float}}
  79: {layer6_value7: float}
  80: {layer6_value8: float}
  81: {still_strength: float}
  82: {flow_noise: float}
  83: {fresnel_bias: float}
  85: {overrides_default: u8}
  86: {glow_texture: texture}
  87: {glow_texture_scale: u16}
  88: {glow_uv_scale: {x: float, y: float}}
  89: {glow_color: rgb32}
  90: {glow_scale: float}
  91: {glow_refraction: float}
  92: {glow_mode: u8}
  93: {glow_source: float}
  94: {glow_speed: float}
  95: {glow_angle: float}
  96: {glow_uv_mode: u8}
  97: {fade_depths: {red: float, green: float, blue: float}}
  98: {deep_color: rgb32}
  99: {visibility: float}
  100: {caustics_scale: float}
  101: {caustics_refraction: float}
  102: {caustics_depth: float}
  103: {caustics_depth_scale: float}
  104: {caustics_edge_start: float}
  105: {caustics_edge_end: float}
  106: {caustics_above_start: float}
  107: {caustics_above_end: float}
  108: {glow_blend: float}

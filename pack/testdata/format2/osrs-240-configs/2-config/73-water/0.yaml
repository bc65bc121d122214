normal1_scale: 29545
normal2_scale: 26881
reflection: 259
foam_scale: 105
foam_texture_scale: 26880
foam_depth: 26883
shininess: 3
specular: 257
normal1: 24835
normal2: 1
normal3: 371
normal3_scale: 24833
layer1_value1: 97
layer1_value2: 0x69010069
layer1_value3: 0x1010000
layer1_value4: 0x73020273
layer1_value5: {x: 0x3036900, y: 0x73030161}
layer1_value6: {x: 0x61736169, y: 0x61010103}
layer1_value7: 0x16900
layer1_value8: 0x1690103
layer2_value1: 1
layer2_value2: 0x690169
layer2_value3: 0x73000002
layer2_value4: 0x10000
layer2_value5: {x: 0x1000100, y: 0x10001}
layer2_value6: {x: 0x3030001, y: 0x61030173}
layer2_value7: 0x61036903
layer2_value8: 0x730000
layer3_value1: 3
layer3_value2: 0x73020100
layer3_value3: 0x1020202
layer3_value4: 0x1000273
layer3_value5: {x: 0x69020300, y: 0x61}
layer3_value6: {x: 0x610000, y: 0x2690101}
layer3_value7: 0x1000073
layer3_value8: 0x2030000
layer4_value1: 115
layer4_value2: 0x2006100
layer4_value3: 0x2006903
layer4_value4: 0x61016169
layer4_value5: {x: 0x69690001, y: 0x1016900}
layer4_value6: {x: 0x1030002, y: 0x61016101}
layer4_value7: 0x2000301
layer4_value8: 0x37302
layer5_value1: 2
layer5_value2: 0x61006101
layer5_value3: 0x1007301
layer5_value4: 0x61020100
layer5_value5: {x: 0x1020100, y: 0x73000073}
layer5_value6: {x: 0x61000100, y: 0x3020100}
layer5_value7: 0x2697373
layer5_value8: 0x2730001
layer6_value1: 2
layer6_value2: 0x3730073
layer6_value3: 0x61690173
layer6_value4: 0x26101
layer6_value5: {x: 0x73690100, y: 0x61010102}
layer6_value6: {x: 0x73007369, y: 0x0}
layer6_value7: 0x1690103
layer6_value8: 0x30000
still_strength: 0x2010003
flow_noise: 0x6901
fresnel_bias: 0x20100
overrides_default: 3
glow_texture: 29441
glow_texture_scale: 29442
glow_uv_scale: {x: 0x1007300, y: 0x2010100}
glow_color: 0x69000100
glow_scale: 0x73026961
glow_refraction: 0x69730369
glow_mode: 105
glow_source: 0x2610173
glow_speed: 0x2000002
glow_angle: 0x1020203
glow_uv_mode: 97
fade_depths: {red: 0x30069, green: 0x10101, blue: 0x16961}
deep_color: 0x010300
visibility: 0x73027369
caustics_scale: 0x73020101
caustics_refraction: 0x3020061
caustics_depth: 0x3037369
caustics_depth_scale: 0x61610361
caustics_edge_start: 0x610000
caustics_edge_end: 0x73017361
caustics_above_start: 0x61030102
caustics_above_end: 0x730100
glow_blend: 0x1736969

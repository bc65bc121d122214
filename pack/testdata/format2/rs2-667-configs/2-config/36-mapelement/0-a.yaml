sprite: 1
hover_sprite: 259
text: a
text_color: 0x026900
hover_text_color: 0x007361
text_size: 97
shown_on: 3
random_offset: 105
condition: {varbit: 353, varp: 371, min: 24338690, max: 50397281}
op1: i
op2: i
op3: a
op4: i
op5: i
polygon: {points: [], fill: 0x020101, outlines: [], point_outlines: []}
not_listed: true
op_target: s
arrow_sprite: 865
category: 627
condition2: {varbit: 627, varp: 771, min: 1634956137, max: 1929380611}
text_outline: 0x61030001
text_background: 0x73730161
dashes: {length: 0, gap: 105, offset: 3}
text_offset: {x: 1, y: 768}
params:
  7537011: ""

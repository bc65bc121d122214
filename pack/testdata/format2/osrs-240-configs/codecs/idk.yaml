# Identity kits: the parts of a player's body.
format: 2
kind: config
places:
  - {volume: 2, file: 3}
types:
  model: [u16, ref: model]
  wide_model: [i32, ref: model]
opcodes:
  1: {body_part: u8}
  2: {models: [list, u8, model]}
  3: {not_selectable: flag}
  5: {wide_models: [list, u8, wide_model]}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
  60: {head1: model}
  61: {head2: model}
  62: {head3: model}
  63: {head4: model}
  64: {head5: model}
  70: {wide_head1: wide_model}
  71: {wide_head2: wide_model}
  72: {wide_head3: wide_model}
  73: {wide_head4: wide_model}
  74: {wide_head5: wide_model}

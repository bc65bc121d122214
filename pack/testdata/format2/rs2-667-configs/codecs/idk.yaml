# Identity kits: the parts of a player's body.
format: 2
kind: config
places:
  - {volume: 2, file: 3}
types:
  model: [u16, ref: model]
opcodes:
  1: {body_part: u8}
  2: {models: [list, u8, model]}
  3: {not_selectable: flag}
  40: {recolors: [list, u8, {from: hsl, to: hsl}]}
  41: {retextures: [list, u8, {from: [id16, ref: texture], to: [id16, ref: texture]}]}
  60: {head1: model}
  61: {head2: model}
  62: {head3: model}
  63: {head4: model}
  64: {head5: model}
other_builds:
  recolor_from1: builds up to 464
  recolor_from2: builds up to 464
  recolor_from3: builds up to 464
  recolor_from4: builds up to 464
  recolor_slots: builds from 668
  recolor_from5: builds up to 464
  retexture_slots: builds from 668
  recolor_from6: builds up to 464
  recolor_from7: builds up to 464
  recolor_from8: builds up to 464
  recolor_from9: builds up to 464
  recolor_from10: builds up to 464
  recolor_to1: builds up to 464
  recolor_to2: builds up to 464
  recolor_to3: builds up to 464
  recolor_to4: builds up to 464
  recolor_to5: builds up to 464
  recolor_to6: builds up to 464
  recolor_to7: builds up to 464
  recolor_to8: builds up to 464
  recolor_to9: builds up to 464
  recolor_to10: builds up to 464

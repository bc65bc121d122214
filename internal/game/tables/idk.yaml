# Identity kits: the parts of a player's body. #@ osrs
format: 2
kind: config
places:
  - {volume: 2, file: 3}
opcodes:
  1: {body_part: u8}
  2: {models: [list, u8, u16]}
  3: {not_selectable: flag}
  5: {wide_models: [list, u8, i32]}
  40: {recolors: [list, u8, {from: u16, to: u16}]}
  41: {retextures: [list, u8, {from: u16, to: u16}]}
  60: {head1: u16}
  61: {head2: u16}
  62: {head3: u16}
  63: {head4: u16}
  64: {head5: u16}
  65: {head6: u16}
  66: {head7: u16}
  67: {head8: u16}
  68: {head9: u16}
  69: {head10: u16}
  70: {wide_head1: i32}
  71: {wide_head2: i32}
  72: {wide_head3: i32}
  73: {wide_head4: i32}
  74: {wide_head5: i32}
  75: {wide_head6: i32}
  76: {wide_head7: i32}
  77: {wide_head8: i32}
  78: {wide_head9: i32}
  79: {wide_head10: i32}

# The slots that players wear things in.
format: 2
kind: config
places:
  - {volume: 28, file: 6}
opcodes:
  1: {slots: [list, u8, u8]}
  3: {left_hand: u8}
  4: {right_hand: u8}
  5: {hidden_with_left: [list, u8, u8]}
  6: {hidden_with_right: [list, u8, u8]}

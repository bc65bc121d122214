# The few item opcodes that this example uses. unpack --decode writes the full table.
format: 1
kind: config
places:
  - {volume: 2, file: 10}
label: name
opcodes:
  1: {model: u16}
  2: {name: text}
  11: {stackable: flag}
  12: {cost: i32}
  16: {members: flag}
  35: {inventory_op1: text}
  36: {inventory_op2: text}
  40: {recolors: [list, u8, {from: u16, to: u16}]}
  249: {params: params}

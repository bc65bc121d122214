# Inventories.
format: 2
kind: config
places:
  - {volume: 2, file: 5}
opcodes:
  2: {size: u16}
  249: {params: params}

# Sets of params.
format: 2
kind: config
places:
  - {volume: 2, file: 34}
opcodes:
  249: {params: params}

# Sets of params, in Old School up to build 240.
format: 1
kind: config
places:
  - {volume: 2, file: 34}
opcodes:
  249: {params: params}

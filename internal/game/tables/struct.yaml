# Sets of params. #@ osrs 136-, rs2 491-
format: 2
kind: config
places:
  - {volume: 2, file: 34} #@ osrs
  - {volume: 2, file: 26} #@ rs2
opcodes:
  249: {params: params}

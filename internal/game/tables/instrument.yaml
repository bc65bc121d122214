# The instruments that play songs, which stay as bytes. #@ osrs, rs2 450-
format: 2
kind: instrument
places:
  - {volume: 15}

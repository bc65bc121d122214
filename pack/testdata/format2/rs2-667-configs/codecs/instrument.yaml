# The instruments that play songs, which stay as bytes.
format: 2
kind: instrument
places:
  - {volume: 15}

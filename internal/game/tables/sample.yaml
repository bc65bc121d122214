# The Vorbis sounds of instruments, which stay as bytes. #@ osrs, rs2 450-
format: 2
kind: sample
places:
  - {volume: 14}

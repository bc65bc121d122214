# The Vorbis sounds of instruments, which stay as bytes.
format: 2
kind: sample
places:
  - {volume: 14}

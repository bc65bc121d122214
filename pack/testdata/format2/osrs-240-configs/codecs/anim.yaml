# Sets of animation frames, which stay as bytes.
format: 2
kind: anim
places:
  - {volume: 0}

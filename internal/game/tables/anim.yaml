# Sets of animation frames, which stay as bytes. #@ osrs, rs2
format: 2
kind: anim
places:
  - {volume: 0}
versioned: true #@ rs2 610-

# The transforms that animation frames apply, which stay as bytes. #@ osrs, rs2
format: 2
kind: base
places:
  - {volume: 1}
shadows: true #@ rs2 481-
masks: true #@ rs2 530-

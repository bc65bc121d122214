# The ground of a map square.
format: 2
kind: terrain
places:
  - {volume: 5, child: 0, name: "m[0-9]*_[0-9]*"}
  - {volume: 5, child: 0}
wide: true # 16 bits for each opcode and overlay
seabed: true

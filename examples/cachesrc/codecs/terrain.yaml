# The ground of a map square.
format: 2
kind: terrain
places:
  - {volume: 5, child: 0, name: "m[0-9]*_[0-9]*"}

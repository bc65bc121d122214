# The ground under the water of a map square.
format: 2
kind: underwater_terrain
places:
  - {volume: 5, child: 0, name: "um[0-9]*_[0-9]*"}

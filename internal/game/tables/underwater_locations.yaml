# The scenery under the water of a map square. #@ rs2 491-
format: 2
kind: underwater_locations
places:
  - {volume: 5, child: 0, name: "ul[0-9]*_[0-9]*"}
max_shape: 22

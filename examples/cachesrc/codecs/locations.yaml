# The scenery placed on a map square.
format: 2
kind: locations
places:
  - {volume: 5, child: 0, name: "l[0-9]*_[0-9]*"}
  - {volume: 5, child: 1} # Old School, from build 237
max_id: 32767
max_step: 32766 # from one id to the next
max_shape: 22

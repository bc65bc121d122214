# The scenery placed on a map square.
format: 2
kind: locations
places:
  - {volume: 5, child: 0, name: "l[0-9]*_[0-9]*"}
  - {volume: 5, child: 1} # Old School, from build 237
max_id: 32767 #@ osrs 1
max_step: 32766 # from one id to the next #@ osrs 1, rs2 -435
max_shape: 22

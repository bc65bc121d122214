# 3D models, which stay as bytes. #@ osrs, rs2
format: 2
kind: model
places:
  - {volume: 7}
formats:
  - classic
  - mapped
  - classic_skeletal #@ osrs 200-
  - mapped_skeletal #@ osrs 200-
  - versioned #@ rs2 531-
wide_mappings: true #@ osrs
max_faces: 4096 # and as many vertices #@ osrs 1
max_faces: 6500 # and as many vertices #@ osrs 2-

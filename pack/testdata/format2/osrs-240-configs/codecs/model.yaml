# 3D models, which stay as bytes.
format: 2
kind: model
places:
  - {volume: 7}
formats:
  - classic
  - mapped
  - classic_skeletal
  - mapped_skeletal
wide_mappings: true
max_faces: 6500 # and as many vertices

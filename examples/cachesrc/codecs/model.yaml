# 3D models, which stay as bytes.
format: 2
kind: model
places:
  - {volume: 7}
formats:
  - classic
  - mapped
wide_mappings: true
max_faces: 4096 # and as many vertices

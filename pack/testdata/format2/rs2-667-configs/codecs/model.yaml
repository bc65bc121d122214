# 3D models, which stay as bytes.
format: 2
kind: model
places:
  - {volume: 7}
formats:
  - classic
  - mapped
  - versioned

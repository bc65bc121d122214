# The transforms that animation frames apply, which stay as bytes.
format: 2
kind: base
places:
  - {volume: 1}
shadows: true
masks: true

# Sprites and font glyphs, as PNG pictures.
format: 1
kind: sprite
places:
  - {volume: 8}

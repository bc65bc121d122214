# Sprites and font glyphs, as PNG pictures.
format: 2
kind: sprite
places:
  - {volume: 8}

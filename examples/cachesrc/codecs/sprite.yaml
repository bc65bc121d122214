# Sprites and font glyphs, as PNG pictures.
format: 2
kind: sprite
places:
  - {volume: 8}
no_alpha: true # the client cannot read a plane of alpha

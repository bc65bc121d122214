# The canvas, and where the picture lies on it. A PNG alone is its own canvas.
width: 24
height: 24
frames:
  - {x: 5, y: 2}

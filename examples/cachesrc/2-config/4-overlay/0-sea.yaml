# Overlays have sharp edges.
texture: 0-water

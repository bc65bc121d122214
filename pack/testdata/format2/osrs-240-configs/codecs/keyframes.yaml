# Animations that move bones along curves, which stay as bytes.
format: 2
kind: keyframes
places:
  - {volume: 22, child_bits: 16}

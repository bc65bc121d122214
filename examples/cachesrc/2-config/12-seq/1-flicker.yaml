frames:
  - {delay: 5, frame: 0, set: 1-flicker}
  - {delay: 5, frame: 1, set: 1-flicker}

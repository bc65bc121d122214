# Frames of an anim, each shown for so many fiftieths of a second.
frames:
  - {delay: 40, frame: 0, set: 0-raise_lantern}
  - {delay: 6, frame: 1, set: 0-raise_lantern}
  - {delay: 40, frame: 2, set: 0-raise_lantern}
  - {delay: 6, frame: 1, set: 0-raise_lantern}
loop_frames: 4

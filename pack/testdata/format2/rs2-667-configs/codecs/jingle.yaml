# Jingles, as standard MIDI files.
format: 2
kind: song
places:
  - {volume: 11}

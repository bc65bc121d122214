# Songs, as standard MIDI files.
format: 2
kind: song
places:
  - {volume: 6}
loads_by_track: true # the client looks for instruments a track at a time

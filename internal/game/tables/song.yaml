# Songs, as standard MIDI files. #@ osrs, rs2
format: 2
kind: song
places:
  - {volume: 6}
plain: true #@ rs2 -449
loads_by_track: true # the client looks for instruments a track at a time #@ osrs 235-

# A sound effect: middle C and its octave, fading out. The instrument plays it too.
tones:
  - pitch:
      wave: sine
      start: 262
      end: 262
      points:
        - {time: 0, level: 0}
        - {time: 65535, level: 0}
    volume:
      end: 100
      points:
        - {time: 0, level: 50000}
        - {time: 12000, level: 20000}
        - {time: 65535, level: 0}
    harmonics:
      - {volume: 70}
      - {volume: 25, semitone: 120}
    length: 900

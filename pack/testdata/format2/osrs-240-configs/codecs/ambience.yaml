# Background sounds.
format: 2
kind: config
places:
  - {volume: 2, file: 15}
opcodes:
  1: {sounds: [list, u8, [u16, ref: synth]]}
  2: {random_sound: [{min_delay: u16, max_delay: u16, sounds: [list, u8, [u16, ref: synth]]}, repeats: true]}
  3: {fade_in: {curve: u8, time: u16}}
  4: {fade_out: {curve: u8, time: u16}}

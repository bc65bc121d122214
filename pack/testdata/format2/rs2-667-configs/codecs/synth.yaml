# Synthesised sound effects: up to ten tones, played together.
format: 2
kind: record
places:
  - {volume: 4, child: 0}
types:
  # Times and levels are in 65536ths: of the tone's length, and of the way from start to end.
  points: [list, u8, {time: u16, level: u16}]
  envelope:
    wave: [u8, words: [flat, square, sine, saw, noise], default: flat]
    start: [i32, default: 0]
    end: [i32, default: 0]
    points: points
  modulation: [optional, {rate: envelope, depth: envelope}]
  harmonic: {volume: smart, semitone: [signed_smart, default: 0], delay: [smart, default: 0]}
  pair: {frequency: u16, range: u16}
  filter:
    _zeros: u4
    _poles: u4
    gain: u16
    end_gain: u16
    _moving_poles: u4
    _moving_zeros: u4
    zeros: [list, _zeros, pair, default: [], max: 4, why: the client crashes]
    poles: [list, _poles, pair, default: [], max: 4, why: the client crashes]
    end_zeros: [masked, _moving_zeros, pair, default: {}]
    end_poles: [masked, _moving_poles, pair, default: {}]
    if _moving_zeros != 0 or _moving_poles != 0 or gain != end_gain:
      points: points
  tone:
    pitch: envelope
    volume: envelope
    vibrato: modulation
    tremolo: modulation
    gate: [optional, {closed: envelope, open: envelope}]
    harmonics: [list, until0, harmonic, max: 5, why: the client crashes]
    echo_delay: [smart, default: 0]
    echo_volume: [smart, default: 0]
    length: u16
    delay: [u16, default: 0]
    filter: [optional, filter]
type:
  tones: [list, 10, [optional, tone]]
  loop_start: [u16, default: 0]
  loop_end: [u16, default: 0]

tones: []
loop_start: 353
loop_end: 361

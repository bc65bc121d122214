# The default sky, and the enums of titles.
format: 2
kind: config
places:
  - {volume: 28, file: 1}
opcodes:
  1: {sky: [list, 6, [u16, ref: texture]]}
  4: {male_titles: [list, u8, [id16, ref: enum]]}
  5: {female_titles: [list, u8, [id16, ref: enum]]}

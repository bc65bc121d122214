# Client variables.
format: 2
kind: config
places:
  - {volume: 2, file: 19}
opcodes:
  2: {saved: flag}
other_builds:
  array_type_id: builds from 239

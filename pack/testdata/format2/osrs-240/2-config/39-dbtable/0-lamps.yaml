columns:
  count: 2
  list:
    - {column: 0, types: [string, int], default: [[None, -1]]}
    - {column: 1, types: [struct]}

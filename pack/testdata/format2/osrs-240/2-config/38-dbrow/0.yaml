columns:
  count: 2
  list:
    - {column: 0, types: [string, int], rows: [[Pier, 2], [Square, 3]]}
    - {column: 1, types: [struct], rows: [[0-big]]}
table: 0-lamps

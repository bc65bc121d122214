width: 30
height: 40
frames:
  - {x: 1, y: 2, order: columns}
  - {x: 3, y: 4, width: 12, order: rows, alpha: true}
palette: [0xffffff, 0x342414]

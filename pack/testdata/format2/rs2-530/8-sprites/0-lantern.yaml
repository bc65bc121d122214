frames:
  - {alpha: true, order: rows}

params:
  1: {long: 5000000000}

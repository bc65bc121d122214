type: a
bits: {var: 353, first: 0, last: 115}

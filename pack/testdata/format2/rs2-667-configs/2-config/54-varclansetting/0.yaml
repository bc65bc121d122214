type: s
bits: {var: 0, first: 97, last: 3}

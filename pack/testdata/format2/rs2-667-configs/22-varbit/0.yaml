bits: {varp: 97, first: 2, last: 3}

bits: {varp: 256, first: 1, last: 1}

# Some bits of a varp.
bits: {varp: 0-lamps, first: 0, last: 0}

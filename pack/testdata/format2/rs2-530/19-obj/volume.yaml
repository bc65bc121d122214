protocol: 6
child_bits: 8

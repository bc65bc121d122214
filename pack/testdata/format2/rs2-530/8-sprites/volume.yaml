protocol: 6

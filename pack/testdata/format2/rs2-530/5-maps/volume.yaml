protocol: 6
named: true

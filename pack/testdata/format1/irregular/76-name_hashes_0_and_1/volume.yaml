protocol: 6
revision: 9
named: true
defaults: {compression: gzip, revision: 3}
files:
  1: {name_hash: 0}
  2: {name_hash: -1}
  3: {name_hash: 1003}

protocol: 6
revision: 9
named: true
defaults: {compression: gzip, revision: 3}
files:
  1: {name: an}
  2: {name: an}
  3: {name_hash: 1003}

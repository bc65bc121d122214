protocol: 6
revision: 1
named: true
defaults: {compression: gzip, revision: 1}
files:
  0: {name: dusk}

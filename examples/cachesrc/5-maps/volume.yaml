# The client finds a square by name. Its locations are encrypted in the cache, and plain here.
protocol: 6
revision: 1
named: true
defaults: {compression: gzip, revision: 1}
files:
  0: {name: m50_50}
  1: {name: l50_50, key: [1, -2, 3, -4]}

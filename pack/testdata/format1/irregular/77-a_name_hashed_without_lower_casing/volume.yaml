protocol: 6
revision: 9
named: true
defaults: {compression: gzip, revision: 3}
files:
  2: {name: Title Screen, name_hash: 36074356}

protocol: 7
revision: 9
named: true
digests: true
lengths: true
content_crcs: true
defaults: {compression: gzip, revision: 3}
files:
  2: {name_hash: 1002}

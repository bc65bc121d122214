protocol: 6
revision: 9
named: true
defaults: {compression: gzip, revision: 3}
files:
  2: {name_hash: 1002, children: [4, 4], child_name_hashes: {4: 22}}

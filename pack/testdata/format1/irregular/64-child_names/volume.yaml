protocol: 6
revision: 9
named: true
defaults: {compression: gzip, revision: 3, unnamed_child_hash: -1}
files:
  2: {name_hash: 1002, child_names: {0: huffman}, child_name_hashes: {2: 0, 3: 77}}

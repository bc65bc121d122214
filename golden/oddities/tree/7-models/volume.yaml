# A table with every optional column, and a file id above 65,535.
protocol: 7
revision: 1
digests: true
lengths: true
content_crcs: true
defaults: {compression: gzip, revision: 1, trailer: 4}
files:
  1: {compression: lzma}
  65540: {compression: none, revision: 70000}

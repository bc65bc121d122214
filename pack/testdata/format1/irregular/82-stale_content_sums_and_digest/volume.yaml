protocol: 6
revision: 9
named: true
digests: true
lengths: true
content_crcs: true
defaults: {compression: gzip, revision: 3}
files:
  2: {name_hash: 1002, stale: {for: "6bafdb1fadfd2360", content_crc: 0, content_length: 0, digest: "00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"}}

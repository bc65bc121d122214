protocol: 6
revision: 9
named: true
digests: true
lengths: true
content_crcs: true
defaults: {compression: gzip, revision: 3}
files:
  2: {name_hash: -1152549421, hidden: {content_crc: -1430578054, content_length: 1506}}

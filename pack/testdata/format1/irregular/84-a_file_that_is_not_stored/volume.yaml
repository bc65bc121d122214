protocol: 6
revision: 9
named: true
digests: true
lengths: true
content_crcs: true
defaults: {compression: gzip, revision: 3}
files:
  2: {name_hash: 1002, absent: {crc: -758467315, length: 301, content_crc: -1430578054, content_length: 1506, digest: "be6f02bc7fa69bdbfb08e829992d81b4348885cf17792b8c920678c4cb2e6f96cddebfab5a26f5df54ff7cca6faf758d56f86d666c49cd1c2c364737a274adbe"}}

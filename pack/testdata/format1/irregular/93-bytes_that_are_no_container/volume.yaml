protocol: 6
revision: 9
defaults: {compression: gzip, revision: 3, trailer: 0}
files:
  2: {stale: {for: "d9c77949dbbb7ee3", crc: 393011426}}

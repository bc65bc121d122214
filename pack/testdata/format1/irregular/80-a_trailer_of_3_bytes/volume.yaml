protocol: 6
revision: 9
defaults: {compression: gzip, revision: 3}
files:
  2: {stale: {for: "6bafdb1fadfd2360", trailer: "000003"}}

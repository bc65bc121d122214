protocol: 6
revision: 9
defaults: {compression: gzip, revision: 3}
files:
  2: {children: [0-1]}

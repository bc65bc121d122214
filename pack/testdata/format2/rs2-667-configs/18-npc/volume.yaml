protocol: 6
revision: 0
child_bits: 7
defaults: {compression: gzip, revision: 0}

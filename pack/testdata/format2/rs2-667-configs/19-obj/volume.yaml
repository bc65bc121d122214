protocol: 6
revision: 0
child_bits: 8
defaults: {compression: gzip, revision: 0}

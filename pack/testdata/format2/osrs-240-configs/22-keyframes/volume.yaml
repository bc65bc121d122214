protocol: 6
revision: 0
child_bits: 16
defaults: {compression: gzip, revision: 0}

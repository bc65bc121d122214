protocol: 6
revision: 0
defaults: {compression: gzip, revision: 0}

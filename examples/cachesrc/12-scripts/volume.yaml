protocol: 6
revision: 1
defaults: {compression: gzip, revision: 1}

protocol: 6
revision: 9
defaults: {compression: gzip, revision: 3}

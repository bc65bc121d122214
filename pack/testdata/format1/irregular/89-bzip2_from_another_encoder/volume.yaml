protocol: 6
revision: 9
defaults: {compression: bzip2, revision: 3}

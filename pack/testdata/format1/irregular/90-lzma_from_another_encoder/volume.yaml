protocol: 6
revision: 9
defaults: {compression: lzma, revision: 3}

protocol: 6
revision: 9
defaults: {compression: gzip, gzip_level: 9, gzip_xfl: 2, revision: 3}

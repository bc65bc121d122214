protocol: 6
revision: 9
defaults: {compression: gzip, gzip_os: 255, revision: 3}

protocol: 6
revision: 9
table: {gzip_os: 255}
defaults: {compression: gzip, revision: 3}

protocol: 6
revision: 9
table: {compression: bzip2}
defaults: {compression: gzip, revision: 3}

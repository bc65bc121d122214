protocol: 6
revision: 3
table: {compression: bzip2}
defaults: {compression: bzip2, revision: 3}

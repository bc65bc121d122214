protocol: 6
revision: 9
table: {key: [1, 2, 3, 4]}
defaults: {compression: gzip, revision: 3}

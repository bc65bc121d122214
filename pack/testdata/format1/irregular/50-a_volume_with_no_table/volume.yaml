table: none
defaults: {compression: gzip, revision: 3}

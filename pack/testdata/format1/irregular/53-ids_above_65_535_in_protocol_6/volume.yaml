protocol: 6
revision: 9
wide_ids: true
defaults: {compression: gzip, revision: 3}

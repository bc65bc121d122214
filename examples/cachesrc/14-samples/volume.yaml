# Sample 0 is the Vorbis set-up that the others share.
protocol: 6
revision: 1
defaults: {compression: gzip, revision: 1}

# Animation frames: an archive, striped by the rule that Jagex uses for them.
protocol: 5
defaults: {compression: gzip, revision: 1, stripes: frames}

# A folder for each type of config, with a child for each id.
protocol: 6
revision: 1
defaults: {compression: bzip2, revision: 1}

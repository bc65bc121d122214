# Models stay as bytes. To see one: cachetool export examples/cachesrc model/lantern lantern.glb
protocol: 6
revision: 1
defaults: {compression: gzip, revision: 1}

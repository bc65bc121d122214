# A texture is made of sprites, and may scroll.
average_color: 37304
opaque: true
sprites: [1-water]
tints: [0x0]
direction: down
speed: 1

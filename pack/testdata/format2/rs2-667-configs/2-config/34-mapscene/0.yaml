sprite: 256
color: 0x000300
stretch: true
no_sprite: true

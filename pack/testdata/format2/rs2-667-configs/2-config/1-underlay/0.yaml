color: 0x000100
texture: 1
texture_size: 105
no_hard_shadow: true
no_occlude: true

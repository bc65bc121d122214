color: 0x010000
texture: 3
no_occlude: true
map_color: 0x690069
flag8: true
water: 2

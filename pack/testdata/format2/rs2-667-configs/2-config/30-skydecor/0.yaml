size: 26881
at_sun: true
position: {x: 29442, y: 26985, z: 29441}
draw_mode: 3
source: 26977
color: 0x020203
rotation: {x: 256, y: 105, z: 258}

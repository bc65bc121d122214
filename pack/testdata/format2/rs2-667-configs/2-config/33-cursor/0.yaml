sprite: 26883
hotspot: {x: 105, y: 115}

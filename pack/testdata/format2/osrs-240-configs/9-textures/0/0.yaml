sprite: 97
average_color: 0
speed: 1

texture: 24937
decors: [2]
sun: 3
fill_mode: 105
model: 256

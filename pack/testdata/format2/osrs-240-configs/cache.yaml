format: 2
game: osrs
build: 240
decode: true

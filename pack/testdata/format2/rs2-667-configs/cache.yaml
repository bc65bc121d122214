format: 2
game: rs2
build: 667
decode: true

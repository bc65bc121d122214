format: 2
game: rs2
build: 530
decode: true

format: 1
game: osrs
decode: true

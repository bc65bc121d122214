format: 2
game: osrs
build: 1
decode: true
new_ids: {obj: 100-199}

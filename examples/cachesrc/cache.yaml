# Lantern Isle: a small game of our own, with an asset of every kind that Old School build 1 has.
# It has no title screen or game frame, so a client cannot start on it alone. docs/tree-format.md explains the files.
format: 2
game: osrs
build: 1
decode: true

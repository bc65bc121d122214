# The oddities of the format, which no one client reads. docs/tree-format.md explains them.
format: 2
game: osrs
decode: true

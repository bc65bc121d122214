# A small cache of our own content, with one of each feature. docs/tree-format.md explains them.
format: 2
game: osrs
decode: true

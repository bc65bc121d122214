models: [5-tree]
name: Tree
width: 2 # in tiles
length: 2
op1: Chop down

# A part of a player's body. Part 0 is a man's head.
body_part: 0
models: [10-head_with_hat]

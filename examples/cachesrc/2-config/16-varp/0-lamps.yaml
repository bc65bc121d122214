# A number that the server keeps for each player. It needs no keys.

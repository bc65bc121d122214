# What the client can bear. Change a limit if you have changed your client, or delete its line for none.
format: 2
kind: client
places: []
max_file: 1000000 # stored bytes
max_table: 500000
max_dat2: 314572800
max_file_id: 174761 # an index file holds 1 MiB
max_ids: # that a server can send
  npc: 32767
  obj: 32767 # a higher one could not be taken off the ground
columns: [named, digests]
compressions: [none, bzip2, gzip]
volumes: 16 # it opens at least 0 to 15
recursive: {npc: [multi, multi_with_default]}

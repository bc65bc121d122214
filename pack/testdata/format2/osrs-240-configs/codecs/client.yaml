# What the client can bear. Change a limit if you have changed your client, or delete its line for none.
format: 2
kind: client
places: []
max_file: 1000000 # stored bytes
max_table: 750000
max_dat2: 1048576000
max_file_id: 174761 # an index file holds 1 MiB
max_ids: # that a server can send
  npc: 65534
  obj: 65534
columns: [named, lengths]
compressions: [none, bzip2, gzip]
volumes: 16 # it opens at least 0 to 15
squares: {texture: [64, 128]} # the sides of its sprites
recursive: {npc: [multi, multi_with_default]}
names: # the files that it loads by name, by volume
  8:
    - logo
    - runes
    - p11_full
    - p12_full
    - b12_full
    - titlebox
    - titlebutton
    - title_mute
    - sl_back
    - sl_flags
    - sl_arrows
    - sl_stars
    - sl_button
  10: [huffman, title.jpg]

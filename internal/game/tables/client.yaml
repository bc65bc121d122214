# What the client can bear. Change a limit if you have changed your client, or delete its line for none. #@ osrs, rs2 -667
format: 2
kind: client
places: []
max_file: 1000000 # stored bytes
max_table: 500000 #@ osrs 1, rs2
max_table: 750000 #@ osrs 2-
max_dat2: 1048576000 #@ osrs
max_dat2: 104857600 #@ rs2 -530
max_dat2: 314572800 #@ rs2 531-
max_file_id: 174761 # an index file holds 1 MiB
max_ids: # that a server can send
  npc: 16383 #@ osrs -235, rs2 -530
  npc: 32767 #@ rs2 531-
  npc: 65534 #@ osrs 236-
  obj: 32767 # a higher one could not be taken off the ground #@ osrs 1, rs2
  obj: 65534 #@ osrs 2-
max_revision: 65535 #@ osrs -232
max_protocol: 6 #@ osrs 1, rs2 -530
columns: [named] #@ osrs 1, rs2 -530
columns: [named, lengths] #@ osrs 2-
columns: [named, digests] #@ rs2 531-
compressions: [none, bzip2, gzip]
volumes: 16 # it opens at least 0 to 15
squares: {texture: [64, 128]} # the sides of its sprites #@ osrs
recursive: {npc: [multi, multi_with_default]}
names: # the files that it loads by name, by volume #@ osrs, rs2 530
  8:
    - logo
    - runes
    - p11_full
    - p12_full
    - b12_full
    - titlebox #@ osrs
    - titlebutton #@ osrs
    - title_mute #@ osrs
    - sl_back #@ osrs
    - sl_flags #@ osrs
    - sl_arrows #@ osrs
    - sl_stars #@ osrs
    - sl_button #@ osrs
    - compass #@ osrs 1, rs2
    - cross #@ osrs 1, rs2
    - headicons_pk #@ osrs 1, rs2
    - headicons_prayer #@ osrs 1, rs2
    - hitmarks #@ osrs 1, rs2
    - mapdots #@ osrs 1, rs2
    - mapfunction #@ osrs 1, rs2
    - scrollbar #@ osrs 1, rs2
    - headicons_hint #@ osrs 1
    - mapback #@ osrs 1
    - mapedge #@ osrs 1
    - mapmarker #@ osrs 1
    - mapscene #@ osrs 1
    - mod_icons #@ osrs 1
    - floorshadows #@ rs2
    - hint_headicons #@ rs2
    - hint_mapedge #@ rs2
    - hint_mapmarkers #@ rs2
    - hitbar_default #@ rs2
    - mapflag #@ rs2
    - name_icons #@ rs2
    - titlebg #@ rs2
  10: [huffman, title.jpg] #@ osrs

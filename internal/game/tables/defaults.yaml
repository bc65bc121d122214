# What the client's own code draws with. #@ osrs 140-, rs2 531-
format: 2
kind: config
places:
  - {volume: 17, file: 3} #@ osrs
  - {volume: 28, file: 3} #@ rs2
types:
  sprite: [bigsmart, ref: sprite] #@ osrs 140-
  model: [u16, ref: model] #@ rs2 531-680
  model: [bigsmart, ref: model] #@ rs2 681-
  wide_model: [i32, ref: model] #@ osrs 237-
opcodes:
  1: {value1: u24} #@ osrs
  1: {hitmarks: {if max_hitmarks > 0: {offsets: [list, max_hitmarks, {x: i16, y: i16}]}, else: {offsets: [list, 4, {x: i16, y: i16}]}}} #@ rs2
  2: {sprites: {compass: sprite, map_edge: sprite, map_scenes: sprite, skull_icons: sprite, prayer_icons: sprite, hint_icons: sprite, map_markers: sprite, crosses: sprite, map_dots: sprite, scrollbar: sprite, mod_icons: sprite}} #@ osrs
  2: {profiling_model: model} #@ rs2
  3: {flame_colors: [list, 3, [list, 5, rgb]]} #@ osrs 225-
  3: {max_hitmarks: u8} #@ rs2
  4: {heading_models: {first: [bigsmart, ref: model], second: [bigsmart, ref: model]}} #@ osrs 234-
  4: {flag4: flag} #@ rs2
  5: {wide_heading_models: {first: wide_model, second: wide_model}} #@ osrs 237-
  5: {login_interface: [u24, ref: interface]} #@ rs2
  6: {lobby_interface: [u24, ref: interface]} #@ rs2
  7: {player_colors: [list, 10, [list, 4, {from: hsl, to: [list, u16, hsl]}]]} #@ rs2
  8: {no_npc_chat: flag} #@ rs2
  9: {npc_chat_time: u8} #@ rs2
  10: {no_player_chat: flag} #@ rs2
  11: {player_chat_time: u8} #@ rs2
  12: {initial_size: {width: u16, height: u16}} #@ rs2 668-
  13: {max_headbars: u8} #@ rs2 668-
  14: {max_headbar_updates: u8} #@ rs2 668-
  15: {overlay_offset: u8} #@ rs2 668-

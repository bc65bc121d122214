# What the client's own code draws with.
format: 2
kind: config
places:
  - {volume: 28, file: 3}
types:
  model: [u16, ref: model]
opcodes:
  1: {hitmarks: {if max_hitmarks > 0: {offsets: [list, max_hitmarks, {x: i16, y: i16}]}, else: {offsets: [list, 4, {x: i16, y: i16}]}}}
  2: {profiling_model: model}
  3: {max_hitmarks: u8}
  4: {flag4: flag}
  5: {login_interface: [u24, ref: interface]}
  6: {lobby_interface: [u24, ref: interface]}
  7: {player_colors: [list, 10, [list, 4, {from: hsl, to: [list, u16, hsl]}]]}
  8: {no_npc_chat: flag}
  9: {npc_chat_time: u8}
  10: {no_player_chat: flag}
  11: {player_chat_time: u8}
other_builds:
  initial_size: builds from 668
  max_headbars: builds from 668
  max_headbar_updates: builds from 668
  overlay_offset: builds from 668

hitmarks:
  offsets:
    - {x: 627, y: 353}
    - {x: 873, y: 24832}
    - {x: 24834, y: 515}
    - {x: 771, y: 353}
profiling_model: 353
max_hitmarks: 115
flag4: true
login_interface: 160512
lobby_interface: 65537
no_npc_chat: true
npc_chat_time: 97
no_player_chat: true
player_chat_time: 115

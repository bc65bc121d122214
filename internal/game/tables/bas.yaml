# Base animation sets: how a player or npc stands and moves. #@ rs2 491-
format: 2
kind: config
places:
  - {volume: 2, file: 32}
opcodes:
  1: {anims: {idle: id16, walk: id16}} #@ osrs, rs2 -680
  1: {anims: {idle: bigsmart, walk: bigsmart}} #@ rs2 681-
  2: {crawl: u16} #@ osrs, rs2 -680
  2: {crawl: bigsmart} #@ rs2 681-
  3: {crawl_back: u16} #@ osrs, rs2 -680
  3: {crawl_back: bigsmart} #@ rs2 681-
  4: {crawl_left: u16} #@ osrs, rs2 -680
  4: {crawl_left: bigsmart} #@ rs2 681-
  5: {crawl_right: u16} #@ osrs, rs2 -680
  5: {crawl_right: bigsmart} #@ rs2 681-
  6: {run: u16} #@ osrs, rs2 -680
  6: {run: bigsmart} #@ rs2 681-
  7: {run_back: u16} #@ osrs, rs2 -680
  7: {run_back: bigsmart} #@ rs2 681-
  8: {run_left: u16} #@ osrs, rs2 -680
  8: {run_left: bigsmart} #@ rs2 681-
  9: {run_right: u16} #@ osrs, rs2 -680
  9: {run_right: bigsmart} #@ rs2 681-
  26: {ground_size: {width: u8, length: u8}}
  27: {worn_transform: {slot: u8, x: i16, y: i16, z: i16, angle_x: i16, angle_y: i16, angle_z: i16}}
  28: {worn_slots: [list, u8, u8]} #@ rs2 531-
  29: {yaw_acceleration: u8}
  30: {yaw_speed: u16}
  31: {roll_acceleration: u8}
  32: {roll_speed: u16}
  33: {roll_angle: i16}
  34: {pitch_acceleration: u8}
  35: {pitch_speed: u16}
  36: {pitch_angle: i16}
  37: {acceleration: u8}
  38: {idle_turn_left: u16} #@ osrs, rs2 -680
  38: {idle_turn_left: bigsmart} #@ rs2 681-
  39: {idle_turn_right: u16} #@ osrs, rs2 -680
  39: {idle_turn_right: bigsmart} #@ rs2 681-
  40: {walk_back: u16} #@ osrs, rs2 -680
  40: {walk_back: bigsmart} #@ rs2 681-
  41: {walk_left: u16} #@ osrs, rs2 -680
  41: {walk_left: bigsmart} #@ rs2 681-
  42: {walk_right: u16} #@ osrs, rs2 -680
  42: {walk_right: bigsmart} #@ rs2 681-
  43: {health_bar: u16}
  44: {timer_bar: u16}
  45: {overlay_height: u16}
  46: {crawl_turn_left: u16} #@ rs2 531-680
  46: {crawl_turn_left: bigsmart} #@ rs2 681-
  47: {crawl_turn_right: u16} #@ rs2 531-680
  47: {crawl_turn_right: bigsmart} #@ rs2 681-
  48: {run_turn_left: u16} #@ rs2 531-680
  48: {run_turn_left: bigsmart} #@ rs2 681-
  49: {run_turn_right: u16} #@ rs2 531-680
  49: {run_turn_right: bigsmart} #@ rs2 681-
  50: {walk_turn_left: u16} #@ rs2 531-680
  50: {walk_turn_left: bigsmart} #@ rs2 681-
  51: {walk_turn_right: u16} #@ rs2 531-680
  51: {walk_turn_right: bigsmart} #@ rs2 681-
  52: {random_idles: [list, u8, {anim: u16, weight: u8}]} #@ rs2 531-680
  52: {random_idles: [list, u8, {anim: bigsmart, weight: u8}]} #@ rs2 681-
  53: {still_shadow: flag} #@ rs2 531-
  54: {max_tilt: {x: u8, z: u8}} #@ rs2 531-
  55: {worn_turn_speed: {slot: u8, speed: u16}} #@ rs2 622-
  56: {spotanim_offset: {slot: u8, x: i16, y: i16, z: i16}} #@ rs2 622-

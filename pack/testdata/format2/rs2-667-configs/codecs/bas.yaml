# Base animation sets: how a player or npc stands and moves.
format: 2
kind: config
places:
  - {volume: 2, file: 32}
types:
  seq_or_none: [id16, ref: seq]
  seq: [u16, ref: seq]
opcodes:
  1: {anims: {idle: seq_or_none, walk: seq_or_none}}
  2: {crawl: seq}
  3: {crawl_back: seq}
  4: {crawl_left: seq}
  5: {crawl_right: seq}
  6: {run: seq}
  7: {run_back: seq}
  8: {run_left: seq}
  9: {run_right: seq}
  26: {ground_size: {width: u8, length: u8}}
  27: {worn_transform: [{slot: u8, x: i16, y: i16, z: i16, angle_x: i16, angle_y: i16, angle_z: i16}, repeats: true]}
  28: {worn_slots: [list, u8, u8]}
  29: {yaw_acceleration: u8}
  30: {yaw_speed: u16}
  31: {roll_acceleration: u8}
  32: {roll_speed: u16}
  33: {roll_angle: i16}
  34: {pitch_acceleration: u8}
  35: {pitch_speed: u16}
  36: {pitch_angle: i16}
  37: {acceleration: u8}
  38: {idle_turn_left: seq}
  39: {idle_turn_right: seq}
  40: {walk_back: seq}
  41: {walk_left: seq}
  42: {walk_right: seq}
  43: {health_bar: u16}
  44: {timer_bar: u16}
  45: {overlay_height: u16}
  46: {crawl_turn_left: seq}
  47: {crawl_turn_right: seq}
  48: {run_turn_left: seq}
  49: {run_turn_right: seq}
  50: {walk_turn_left: seq}
  51: {walk_turn_right: seq}
  52: {random_idles: [list, u8, {anim: seq, weight: u8}]}
  53: {still_shadow: flag}
  54: {max_tilt: {x: u8, z: u8}}
  55: {worn_turn_speed: [{slot: u8, speed: u16}, repeats: true]}
  56: {spotanim_offset: [{slot: u8, x: i16, y: i16, z: i16}, repeats: true]}

anims: {idle: 0, walk: 26881}
crawl: 115
crawl_back: 768
crawl_left: 257
crawl_right: 29441
run: 24937
run_back: 3
run_left: 256
run_right: 769
ground_size: {width: 0, length: 2}
worn_transform: {slot: 0, x: 259, y: 873, z: 105, angle_x: 257, angle_y: 353, angle_z: 2}
worn_slots: [1]
yaw_acceleration: 97
yaw_speed: 512
roll_acceleration: 1
roll_speed: 24833
roll_angle: 770
pitch_acceleration: 1
pitch_speed: 24832
pitch_angle: 97
acceleration: 115
idle_turn_left: 24832
idle_turn_right: 29440
walk_back: 1
walk_left: 115
walk_right: 258
health_bar: 1
timer_bar: 26985
overlay_height: 115
crawl_turn_left: 371
crawl_turn_right: 26880
run_turn_left: 1
run_turn_right: 29440
walk_turn_left: 115
walk_turn_right: 26985
random_idles:
  - {anim: 24832, weight: 115}
still_shadow: true
max_tilt: {x: 1, z: 2}
worn_turn_speed: {slot: 3, speed: 26881}
spotanim_offset: {slot: 0, x: 512, y: 512, z: 24832}

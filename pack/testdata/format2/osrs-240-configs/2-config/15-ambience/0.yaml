sounds: [256]
random_sound: {min_delay: 3, max_delay: 256, sounds: []}
fade_in: {curve: 105, time: 353}
fade_out: {curve: 1, time: 515}

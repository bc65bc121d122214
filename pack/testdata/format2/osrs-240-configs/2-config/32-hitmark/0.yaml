font: 26881
text_color: 0x616900
icon: 865
left: 512
middle: 26883
right: 769
move_x: 769
text: a
duration: 770
move_y: 24947
fade_at_once: true
replace_mode: 1
text_offset_y: 26880
fade_start: 353
multi: {varbit: 256, varp: 0, hitmarks: [259]}
multi_with_default: {varbit: 0, varp: 29440, default: 371, hitmarks: [29440]}

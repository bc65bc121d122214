value1: 7537154
sprites: {compass: 115, map_edge: 768, map_scenes: 97, skull_icons: 29537, prayer_icons: 0, hint_icons: 2, map_markers: 26881, crosses: 257, map_dots: 0, scrollbar: 256, mod_icons: 0}
heading_models: {first: 865, second: 2}
wide_heading_models: {first: 131328, second: 131443}

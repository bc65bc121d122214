# The sprites and models that the client's own code uses. #@ osrs 140-
format: 2
kind: config
places:
  - {volume: 17, file: 3}
opcodes:
  1: {value1: u24}
  2: {sprites: {compass: bigsmart, map_edge: bigsmart, map_scenes: bigsmart, skull_icons: bigsmart, prayer_icons: bigsmart, hint_icons: bigsmart, map_markers: bigsmart, crosses: bigsmart, map_dots: bigsmart, scrollbar: bigsmart, mod_icons: bigsmart}}
  4: {heading_models: {first: bigsmart, second: bigsmart}} #@ osrs 234-
  5: {wide_heading_models: {first: i32, second: i32}} #@ osrs 237-

# What the client's own code draws with.
format: 2
kind: config
places:
  - {volume: 17, file: 3}
types:
  sprite: [bigsmart, ref: sprite]
  wide_model: [i32, ref: model]
opcodes:
  1: {value1: u24}
  2: {sprites: {compass: sprite, map_edge: sprite, map_scenes: sprite, skull_icons: sprite, prayer_icons: sprite, hint_icons: sprite, map_markers: sprite, crosses: sprite, map_dots: sprite, scrollbar: sprite, mod_icons: sprite}}
  3: {flame_colors: [list, 3, [list, 5, rgb]]}
  4: {heading_models: {first: [bigsmart, ref: model], second: [bigsmart, ref: model]}}
  5: {wide_heading_models: {first: wide_model, second: wide_model}}

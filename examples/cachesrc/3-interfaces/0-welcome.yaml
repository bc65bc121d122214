# An interface is one file, with its components under their ids. They are drawn in that order.
0:
  type: layer
  width: 240
  height: 120
1:
  type: rectangle
  width: 240
  height: 120
  layer: 0
  color: 0x2b3448
  filled: true
2:
  type: rectangle
  x: 3
  y: 3
  width: 234
  height: 114
  layer: 0
  color: 0xd9a326
3:
  type: graphic
  x: 10
  y: 8
  width: 24
  height: 24
  layer: 0
  sprite: 0-lantern
4:
  type: text
  x: 38
  y: 17
  width: 130
  height: 12
  layer: 0
  font: 2-plain
  text: Welcome to Lantern Isle
  shadow: true
  color: 0xffe98a
5:
  type: text
  x: 14
  y: 40
  width: 150
  height: 40
  layer: 0
  font: 2-plain
  text: "Night falls and the boats are still out. Will you help the lamplighter?"
  line_height: 12
  color: 0xffffff
6:
  type: model
  x: 170
  y: 96
  width: 56
  height: 24
  layer: 0
  model: 4-lamplighter
  angle_x: 40
  angle_y: 150
  zoom: 1200
  anim: 0-raise_lantern
7:
  type: rectangle
  x: 14
  y: 86
  width: 100
  height: 20
  layer: 0
  color: 0x9c6f14
  filled: true
8:
  type: text
  x: 14
  y: 86
  width: 100
  height: 20
  layer: 0
  font: 2-plain
  text: Light the lantern
  align_x: center
  align_y: center
  shadow: true
  color: 0xffffff
  events: 0x2 # the server is told of the first op
  ops: [Light]
  on_op: {script: 0-light_lantern, args: [event_component]}

# Ids may have gaps.
model: 2-flask
name: Lamp oil
stackable: true
cost: 4
members: true
zoom_2d: 940
angle_x_2d: 100

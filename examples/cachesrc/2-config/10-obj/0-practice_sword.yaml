# Each key is one opcode. codecs/obj.yaml lists those that this build reads.
model: 0-sword
name: Practice sword
inventory_op2: Wield
cost: 25
# The camera of the icon. Angles are in 2048ths of a turn.
zoom_2d: 1080
angle_z_2d: 1792
offset_x_2d: -23
offset_y_2d: -11

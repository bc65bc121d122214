# A look-up table for scripts, here from an item (o) to the item that it burns.
key_type: o
value_type: o
default: -1
values:
  1: 5-lamp_oil

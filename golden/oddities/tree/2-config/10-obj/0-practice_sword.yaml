model: 0
name: Practice sword
inventory_op2: Wield
cost: 25

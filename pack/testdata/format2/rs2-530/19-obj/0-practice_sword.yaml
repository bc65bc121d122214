name: Practice sword
cost: 25

name: Brass lantern
stack1: {obj: 255-lamp_oil, count: 2}

models: [8-street_lamp]
name: Street lamp
op1: Light

type: s
lifetime: 115
name: i

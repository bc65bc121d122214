type: a
lifetime: 97
name: i

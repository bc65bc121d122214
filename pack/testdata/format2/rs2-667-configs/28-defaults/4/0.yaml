theme: 2

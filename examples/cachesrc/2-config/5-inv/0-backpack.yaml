size: 28

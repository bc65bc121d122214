table: 1

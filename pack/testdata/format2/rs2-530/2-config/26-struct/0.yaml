params:
  7: "5"

params:
  131169: ""

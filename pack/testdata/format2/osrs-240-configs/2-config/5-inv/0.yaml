size: 256
params:
  7566081: ""

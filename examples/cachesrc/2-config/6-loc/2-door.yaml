shaped_models:
  - {model: 7-door, shape: 0}
name: Door
op1: Open

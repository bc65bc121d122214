4:
  old_type: graphic
  button: toggle
  active_if:
    - {is: equal, value: 1}
  values:
    - [{op: varp, varp: 0-lamps}, {op: return}]
  sprite: 0-lantern
  active_sprite: 1-water
  button_text: Toggle

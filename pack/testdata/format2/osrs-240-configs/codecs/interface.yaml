# Interfaces. Each child of a file is one component, of the type below.
format: 2
kind: interface
places:
  - {volume: 3}
types:
  option: [bool, default: false]
  byte: [u8, default: 0]
  short: [u16, default: 0]
  position: [i16, default: 0]
  color: [rgb32, default: 0]
  caption: [text, default: ""]
  angle: [u16, default: 0]
  model_angle: [angle, max: 2047, why: the client crashes]
  component: [id16, ref: component, none: -1, default: none]
  sprite: [i32, ref: sprite, none: -1, default: none]
  font: [id16, ref: font, none: -1, default: none]
  model: [i32, ref: model, none: -1, default: none]
  seq: [id16, ref: seq, none: -1, default: none]
  align_x: [u8, words: [left, center, right], default: left]
  align_y: [u8, words: [top, center, bottom], default: top]
  size_mode: [i8, words: [fixed, minus, fraction, slots, aspect], default: fixed]
  type_words: [u8, words: {0: layer, 3: rectangle, 4: text, 5: graphic, 6: model, 9: line, 10: circle}]
  argument: [i32, packed_ref: interface, words: {
    -2147483647: event_mouse_x, -2147483646: event_mouse_y, -2147483645: event_component, -2147483644: event_op,
    -2147483643: event_slot, -2147483642: event_target, -2147483641: event_target_slot,
    -2147483640: event_key, -2147483639: event_char, -2147483638: event_subop}]
  hook: [optional, {
    _count: u8, _tag: [u8, default: 0], script: [i32, ref: script],
    args: [list, _count-1, [tagged, u8, {0: argument, 1: text}], default: []]}]

  instruction:
    op: [u16, words: [
      return, level, base_level, xp, inv_count, varp, level_xp, varp_percent, combat_level, total_level, inv_contains,
      run_energy, weight, varp_bit, varbit, subtract, divide, multiply, player_x, player_z, constant]]
    if op = level base_level xp level_xp: {stat: u16}
    if op = inv_count inv_contains: {interface: [u16, ref: interface, child: component], component: u16, obj: [id16, ref: obj]}
    if op = varp varp_percent varp_bit: {varp: [u16, ref: varp]}
    if op = varp_bit: {bit: u16}
    if op = varbit: {varbit: [u16, ref: varbit]}
    if op = constant: {value: id16}
  old_style:
    button: [u8, words: [none, ok, target, close, toggle, select, continue], default: none]
    client_code: short
    x: position
    y: position
    width: short
    height: short
    transparency: byte
    layer: component
    hover_layer: component
    active_if: [list, u8, {is: [u8, words: {1: equal, 2: less, 3: greater, 4: not_equal}], value: u16}, default: []]
    values: [list, u8, [list, [size, u16, 2], instruction], default: []]
    if old_type = layer: {scroll_height: short, hidden: option}
    if old_type = 1: {unused1: short, unused2: byte}
    if old_type = inventory:
      draggable: option
      has_obj_ops: option
      usable: option
      replaces: option
      margin_x: byte
      margin_y: byte
      slots: [list, 20, [optional, {_used: [u8, default: 1], x: position, y: position, sprite: sprite}], default: []]
      ops: [list, 5, caption, default: []]
    if old_type = rectangle: {filled: option}
    if old_type = text 1: {align_x: align_x, align_y: align_y, line_height: byte, font: font, shadow: option}
    if old_type = text: {text: caption, active_text: caption}
    if old_type = rectangle text 1: {color: color}
    if old_type = rectangle text: {active_color: color, hover_color: color, active_hover_color: color}
    if old_type = graphic: {sprite: sprite, active_sprite: sprite}
    if old_type = model:
      model: model
      active_model: model
      anim: seq
      active_anim: seq
      zoom: short
      angle_x: model_angle
      angle_y: model_angle
    if old_type = inventory_text:
      align_x: align_x
      font: font
      shadow: option
      color: color
      margin_x: position
      margin_y: position
      has_obj_ops: option
      ops: [list, 5, caption, default: []]
    if old_type = tooltip: {text: caption}
    if button = target or old_type = inventory: {target_verb: caption, target_name: caption, target_mask: [short, hex: true]}
    if button = ok toggle select continue: {button_text: caption}
    zero_padding: [zeros, default: 0]

  new_style:
    type: type_words
    client_code: short
    x: position
    y: position
    width: short
    if type = line: {height: position}
    else: {height: short}
    width_mode: size_mode
    height_mode: size_mode
    x_mode: [i8, words: [left, center, right, left_fraction, center_fraction, right_fraction], default: left]
    y_mode: [i8, words: [top, center, bottom, top_fraction, center_fraction, bottom_fraction], default: top]
    layer: component
    hidden: option
    if type = layer:
      scroll_width: short
      scroll_height: short
      blocks_clicks: option
    if type = graphic:
      sprite: sprite
      angle: angle
      tiled: option
      transparency: byte
      outline: byte
      shadow_color: color
      flip_y: option
      flip_x: option
    if type = model:
      model: model
      offset_x: position
      offset_y: position
      angle_x: model_angle
      angle_y: model_angle
      angle_z: model_angle
      zoom: [u16, default: 100]
      anim: seq
      orthographic: option
      far_plane: short
      if width_mode != fixed: {model_width: short}
      if height_mode != fixed: {model_height: short}
    if type = text:
      font: font
      text: caption
      line_height: byte
      align_x: align_x
      align_y: align_y
      shadow: option
      color: color
    if type = rectangle: {color: color, filled: option, transparency: byte}
    if type = line:
      line_width: [u8, default: 1]
      color: color
      rising: option
    if type = circle:
      color: color
      filled: option
      transparency: byte
      arc_start: angle
      arc_end: angle
      if filled = false: {line_width: [u8, default: 1]}
    events: [u24, hex: true, default: 0]
    op_name: caption
    ops: [list, u8, text, default: []]
    drag_zone: byte
    drag_time: byte
    drag_mode: byte
    target_verb: caption
    on_load: hook
    on_mouse_over: hook
    on_mouse_leave: hook
    on_target_leave: hook
    on_target_enter: hook
    on_varp: hook
    on_inv: hook
    on_stat: hook
    on_timer: hook
    on_op: hook
    on_mouse_repeat: hook
    on_click: hook
    on_click_repeat: hook
    on_release: hook
    on_hold: hook
    on_drag: hook
    on_drag_complete: hook
    on_scroll: hook
    varps: [list, u8, [i32, ref: varp], default: []]
    invs: [list, u8, [i32, ref: inv], default: []]
    stats: [list, u8, i32, default: []]
    zero_padding: [zeros, default: 0]

type:
  old_type: [u8, none: 255, default: none, words: {
    0: layer, 2: inventory, 3: rectangle, 4: text, 5: graphic, 6: model, 7: inventory_text, 8: tooltip}]
  if old_type = none: new_style
  if old_type != none: old_style

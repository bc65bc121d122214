# Interfaces. Each child of a file is one component, of the type below. #@ osrs, rs2
format: 2
kind: interface
places:
  - {volume: 3}
types:
  option: [bool, default: false]
  bit_option: [bit, default: false] #@ rs2 491-
  byte: [u8, default: 0]
  short: [u16, default: 0]
  position: [i16, default: 0]
  color: [rgb32, default: 0]
  caption: [text, default: ""]
  angle: [u16, default: 0]
  model_angle: [angle, max: 2047, why: the client crashes] #@ osrs, rs2 -530
  model_angle: angle #@ rs2 531-
  component: [id16, ref: component, none: -1, default: none]
  sprite: [i32, ref: sprite, none: -1, default: none]
  font: [id16, ref: sprite, none: -1, default: none] #@ rs2 -435
  font: [id16, ref: font, none: -1, default: none] #@ osrs, rs2 436-680
  font: [bigsmart, ref: font, none: -1, default: none] #@ rs2 681-
  model: [id16, ref: model, none: -1, default: none] #@ osrs -236, rs2 -680
  model: [i32, ref: model, none: -1, default: none] #@ osrs 237-
  model: [bigsmart, ref: model, none: -1, default: none] #@ rs2 681-
  seq: [id16, ref: seq, none: -1, default: none] #@ osrs, rs2 -680
  seq: [bigsmart, ref: seq, none: -1, default: none] #@ rs2 681-
  cursor: [id16, ref: cursor, none: -1, default: none] #@ rs2 530-
  align_x: [u8, words: [left, center, right], default: left]
  align_y: [u8, words: [top, center, bottom], default: top]
  size_mode: [i8, words: [fixed, minus, fraction, slots, aspect], default: fixed] #@ osrs 79-, rs2 493-
  type_words: [u8, words: {0: layer, 3: rectangle, 4: text, 5: graphic, 6: model, 9: line}] #@ osrs -235, rs2 -490
  type_words: [u8, words: {0: layer, 3: rectangle, 4: text, 5: graphic, 6: model, 9: line, 10: circle}] #@ osrs 236-
  type_words: [u7, words: {0: layer, 3: rectangle, 4: text, 5: graphic, 6: model, 9: line}] #@ rs2 491-
  argument: [i32, packed_ref: interface, words: {
    -2147483647: event_mouse_x, -2147483646: event_mouse_y, -2147483645: event_component, -2147483644: event_op,
    -2147483643: event_slot, -2147483642: event_target, -2147483641: event_target_slot,
    -2147483640: event_key, -2147483639: event_char, -2147483638: event_subop}]
  hook: [optional, {
    _count: u8, _tag: [u8, default: 0], script: [i32, ref: script],
    args: [list, _count-1, [tagged, u8, {0: argument, 1: text}], default: []]}]

  instruction: #@ osrs, rs2 -565
    op: [u16, words: [
      return, level, base_level, xp, inv_count, varp, level_xp, varp_percent, combat_level, total_level, inv_contains,
      run_energy, weight, varp_bit, varbit, subtract, divide, multiply, player_x, player_z, constant]]
    if op = level base_level xp level_xp: {stat: u16}
    if op = inv_count inv_contains: {interface: [u16, ref: interface, child: component], component: u16, obj: [id16, ref: obj]}
    if op = varp varp_percent varp_bit: {varp: [u16, ref: varp]}
    if op = varp_bit: {bit: u16}
    if op = varbit: {varbit: [u16, ref: varbit]}
    if op = constant: {value: id16}
  old_style: #@ osrs, rs2 -565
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
    version: [i8, default: -1] #@ rs2 566-
    _named: u1 #@ rs2 491-
    type: type_words
    if _named = 1: {name: text} #@ rs2 491-
    client_code: short
    x: position
    y: position
    width: short
    if type = line: {height: position} #@ osrs, rs2 -492
    else: {height: short} #@ osrs, rs2 -492
    height: short #@ rs2 493-
    width_mode: size_mode #@ osrs 79-, rs2 493-
    height_mode: size_mode #@ osrs 79-, rs2 493-
    x_mode: [i8, words: [left, center, right, left_fraction, center_fraction, right_fraction], default: left] #@ osrs 79-, rs2 493-
    y_mode: [i8, words: [top, center, bottom, top_fraction, center_fraction, bottom_fraction], default: top] #@ osrs 79-, rs2 493-
    layer: component
    hidden: option #@ osrs, rs2 -565
    if version > -1: {_spare: [u6, default: 0], blocks_clicks: bit_option, hidden: bit_option} #@ rs2 566-
    else: {hidden: option} #@ rs2 566-
    interactive: option #@ rs2 -435
    if type = layer:
      scroll_width: short
      scroll_height: short
      blocks_clicks: option #@ osrs 79-, rs2 495-565
      if version < 0: {blocks_clicks: option} #@ rs2 566-
    if type = graphic:
      sprite: sprite
      angle: angle
      tiled: option #@ osrs, rs2 -490
      _spare_flags: [u6, default: 0] #@ rs2 491-
      alpha: bit_option #@ rs2 491-
      tiled: bit_option #@ rs2 491-
      transparency: byte
      outline: byte #@ osrs, rs2 436-
      shadow_color: color #@ osrs, rs2 436-
      flip_y: option #@ osrs, rs2 436-
      flip_x: option #@ osrs, rs2 436-
      color: color #@ rs2 537-
      if version > 2: {click_mask: option} #@ rs2 622-
    if type = model:
      model: model
      _spare_flags: [u4, default: 0] #@ rs2 619-
      no_depth: bit_option #@ rs2 619-
      orthographic: bit_option #@ rs2 619-
      precise: bit_option #@ rs2 619-
      posed: [bit, default: true] #@ rs2 619-
      if posed = true or precise = true: #@ rs2 619-
        offset_x: position
        offset_y: position
        if posed = false: {offset_z: position}
        angle_x: angle
        angle_y: angle
        angle_z: angle
        zoom: [u16, default: 100]
      offset_x: position #@ osrs, rs2 -618
      offset_y: position #@ osrs, rs2 -618
      angle_x: model_angle #@ osrs, rs2 -618
      angle_y: model_angle #@ osrs, rs2 -618
      angle_z: model_angle #@ osrs, rs2 -618
      zoom: [u16, default: 100] #@ osrs, rs2 -618
      anim: seq
      orthographic: option #@ osrs, rs2 -618
      far_plane: short #@ osrs 79-, rs2 493-618
      near_plane: short #@ rs2 501-618
      no_depth: option #@ rs2 501-618
      if width_mode != fixed: {model_width: short} #@ osrs 79-, rs2 493-
      if height_mode != fixed: {model_height: short} #@ osrs 79-, rs2 493-
    if type = text:
      font: font
      if version > 1: {monochrome: [bool, default: true]} #@ rs2 622-
      text: caption
      line_height: byte
      align_x: align_x
      align_y: align_y
      shadow: option
      color: color
      transparency: byte #@ rs2 582-
      if version > -1: {max_lines: byte} #@ rs2 566-
    if type = rectangle: {color: color, filled: option, transparency: byte}
    if type = line:
      line_width: [u8, default: 1]
      color: color
      rising: option #@ osrs 79-, rs2 493-
    if type = circle: #@ osrs 236-
      color: color
      filled: option
      transparency: byte
      arc_start: angle
      arc_end: angle
      if filled = false: {line_width: [u8, default: 1]}
    if interactive = true: #@ rs2 -435
      hooks: [list, 14, hook, default: []]
      has_obj_ops: option
      drag_zone: short
      drag_mode: byte
      unused: byte
      ops: [list, u8, text, default: []]
      drag_layer: [id16, default: -1]
    events: [u24, hex: true, default: 0] #@ osrs, rs2 436-
    op_keys: [list, u8, i8, default: []] #@ rs2 499-508
    _keys: u8 #@ rs2 509-529
    op_keys: [list, _keys, i8, default: []] #@ rs2 509-529
    if _keys != 0: {op_key_modifiers: [list, u8, i8, default: []]} #@ rs2 509-529
    op_keys: [list, until0, {op: [u4, min: 1], rate: [u12, none: 4095], key: i8, modifiers: i8}, default: []] #@ rs2 530-
    op_name: caption #@ osrs, rs2 436-
    ops: [list, u8, text, default: []] #@ osrs, rs2 436-529
    _cursors: u4 #@ rs2 530-
    _ops: u4 #@ rs2 530-
    ops: [list, _ops, text, default: []] #@ rs2 530-
    op_cursors: [list, _cursors, {op: [u8, offset: -1], cursor: cursor}, default: [], max: 2] #@ rs2 530-
    continue_text: caption #@ rs2 537-
    drag_zone: byte #@ osrs, rs2 436-
    drag_time: byte #@ osrs, rs2 436-
    drag_mode: byte #@ osrs, rs2 436-
    target_verb: caption #@ osrs, rs2 436-
    if events & 0x3f800: #@ rs2 530-
      target_param: [id16, ref: param, none: -1, default: none]
      target_cursor: cursor
      no_target_cursor: cursor
    if version > -1: #@ rs2 566-
      hover_cursor: cursor
      # Clients have code to read these, but no table to put them in.
      params: [map, u8, [u24, ref: param], i32, default: {}, max: 0, why: the client crashes]
      text_params: [map, u8, [u24, ref: param], text0, default: {}, max: 0, why: the client crashes]
    on_load: hook #@ osrs, rs2 436-
    on_mouse_over: hook #@ osrs, rs2 436-
    on_mouse_leave: hook #@ osrs, rs2 436-
    on_target_leave: hook #@ osrs, rs2 436-
    on_target_enter: hook #@ osrs, rs2 436-
    on_varp: hook #@ osrs, rs2 436-
    on_inv: hook #@ osrs, rs2 436-
    on_stat: hook #@ osrs, rs2 436-
    on_timer: hook #@ osrs, rs2 436-
    on_op: hook #@ osrs, rs2 436-
    if version > -1: {on_target_op: hook} #@ rs2 566-
    on_mouse_repeat: hook #@ osrs, rs2 436-
    on_click: hook #@ osrs, rs2 436-
    on_click_repeat: hook #@ osrs, rs2 436-
    on_release: hook #@ osrs, rs2 436-
    on_hold: hook #@ osrs, rs2 436-
    on_drag: hook #@ osrs, rs2 436-
    on_drag_complete: hook #@ osrs, rs2 436-
    on_drag_cancel: hook #@ rs2 436-458
    on_scroll: hook #@ osrs, rs2 436-
    on_varc: hook #@ rs2 506-
    on_varcstr: hook #@ rs2 506-
    varps: [list, u8, [i32, ref: varp], default: []] #@ osrs, rs2 459-
    invs: [list, u8, [i32, ref: inv], default: []] #@ osrs, rs2 459-
    stats: [list, u8, i32, default: []] #@ osrs, rs2 459-
    varcs: [list, u8, [i32, ref: varc], default: []] #@ rs2 506-
    varcstrs: [list, u8, [i32, ref: varcstr], default: []] #@ rs2 506-
    zero_padding: [zeros, default: 0]

type: new_style #@ rs2 566-
type: #@ osrs, rs2 -565
  old_type: [u8, none: 255, default: none, words: {
    0: layer, 2: inventory, 3: rectangle, 4: text, 5: graphic, 6: model, 7: inventory_text, 8: tooltip}]
  if old_type = none: new_style
  if old_type != none: old_style

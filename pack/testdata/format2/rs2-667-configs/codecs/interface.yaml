# Interfaces. Each child of a file is one component, of the type below.
format: 2
kind: interface
places:
  - {volume: 3}
types:
  option: [bool, default: false]
  bit_option: [bit, default: false]
  byte: [u8, default: 0]
  short: [u16, default: 0]
  position: [i16, default: 0]
  color: [rgb32, default: 0]
  caption: [text, default: ""]
  angle: [u16, default: 0]
  model_angle: angle
  component: [id16, ref: component, none: -1, default: none]
  sprite: [i32, ref: sprite, none: -1, default: none]
  font: [id16, ref: font, none: -1, default: none]
  model: [id16, ref: model, none: -1, default: none]
  seq: [id16, ref: seq, none: -1, default: none]
  cursor: [id16, ref: cursor, none: -1, default: none]
  align_x: [u8, words: [left, center, right], default: left]
  align_y: [u8, words: [top, center, bottom], default: top]
  size_mode: [i8, words: [fixed, minus, fraction, slots, aspect], default: fixed]
  type_words: [u7, words: {0: layer, 3: rectangle, 4: text, 5: graphic, 6: model, 9: line}]
  argument: [i32, packed_ref: interface, words: {
    -2147483647: event_mouse_x, -2147483646: event_mouse_y, -2147483645: event_component, -2147483644: event_op,
    -2147483643: event_slot, -2147483642: event_target, -2147483641: event_target_slot,
    -2147483640: event_key, -2147483639: event_char, -2147483638: event_subop}]
  hook: [optional, {
    _count: u8, _tag: [u8, default: 0], script: [i32, ref: script],
    args: [list, _count-1, [tagged, u8, {0: argument, 1: text}], default: []]}]


  new_style:
    version: [i8, default: -1]
    _named: u1
    type: type_words
    if _named = 1: {name: text}
    client_code: short
    x: position
    y: position
    width: short
    height: short
    width_mode: size_mode
    height_mode: size_mode
    x_mode: [i8, words: [left, center, right, left_fraction, center_fraction, right_fraction], default: left]
    y_mode: [i8, words: [top, center, bottom, top_fraction, center_fraction, bottom_fraction], default: top]
    layer: component
    if version > -1: {_spare: [u6, default: 0], blocks_clicks: bit_option, hidden: bit_option}
    else: {hidden: option}
    if type = layer:
      scroll_width: short
      scroll_height: short
      if version < 0: {blocks_clicks: option}
    if type = graphic:
      sprite: sprite
      angle: angle
      _spare_flags: [u6, default: 0]
      alpha: bit_option
      tiled: bit_option
      transparency: byte
      outline: byte
      shadow_color: color
      flip_y: option
      flip_x: option
      color: color
      if version > 2: {click_mask: option}
    if type = model:
      model: model
      _spare_flags: [u4, default: 0]
      no_depth: bit_option
      orthographic: bit_option
      precise: bit_option
      posed: [bit, default: true]
      if posed = true or precise = true:
        offset_x: position
        offset_y: position
        if posed = false: {offset_z: position}
        angle_x: angle
        angle_y: angle
        angle_z: angle
        zoom: [u16, default: 100]
      anim: seq
      if width_mode != fixed: {model_width: short}
      if height_mode != fixed: {model_height: short}
    if type = text:
      font: font
      if version > 1: {monochrome: [bool, default: true]}
      text: caption
      line_height: byte
      align_x: align_x
      align_y: align_y
      shadow: option
      color: color
      transparency: byte
      if version > -1: {max_lines: byte}
    if type = rectangle: {color: color, filled: option, transparency: byte}
    if type = line:
      line_width: [u8, default: 1]
      color: color
      rising: option
    events: [u24, hex: true, default: 0]
    op_keys: [list, until0, {op: [u4, min: 1], rate: [u12, none: 4095], key: i8, modifiers: i8}, default: []]
    op_name: caption
    _cursors: u4
    _ops: u4
    ops: [list, _ops, text, default: []]
    op_cursors: [list, _cursors, {op: [u8, offset: -1], cursor: cursor}, default: [], max: 2]
    continue_text: caption
    drag_zone: byte
    drag_time: byte
    drag_mode: byte
    target_verb: caption
    if events & 0x3f800:
      target_param: [id16, ref: param, none: -1, default: none]
      target_cursor: cursor
      no_target_cursor: cursor
    if version > -1:
      hover_cursor: cursor
      # Clients have code to read these, but no table to put them in.
      params: [map, u8, [u24, ref: param], i32, default: {}, max: 0, why: the client crashes]
      text_params: [map, u8, [u24, ref: param], text0, default: {}, max: 0, why: the client crashes]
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
    if version > -1: {on_target_op: hook}
    on_mouse_repeat: hook
    on_click: hook
    on_click_repeat: hook
    on_release: hook
    on_hold: hook
    on_drag: hook
    on_drag_complete: hook
    on_scroll: hook
    on_varc: hook
    on_varcstr: hook
    varps: [list, u8, [i32, ref: varp], default: []]
    invs: [list, u8, [i32, ref: inv], default: []]
    stats: [list, u8, i32, default: []]
    varcs: [list, u8, [i32, ref: varc], default: []]
    varcstrs: [list, u8, [i32, ref: varcstr], default: []]
    zero_padding: [zeros, default: 0]

type: new_style

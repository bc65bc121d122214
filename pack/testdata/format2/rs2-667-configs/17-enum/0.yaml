key_type: s
value_type: i
default_text: a
default: 16804098
texts:
  16974083: ""
values:
  6908161: 39911425
text_array: {size: 105, texts: {}}
value_array: {size: 769, values: {}}

key_type: s
value_type: s
default_text: s
default: 26880
texts:
  41115905: ""
values:
  16842753: 16974081
longs:
  1767964928: 173670556313321475
default_long: 8287011448190888193

vars:
  - {type: int, default: 50462720}
member_vars:
  - {type: 3, default: 1929445747}

params:
  92513: ""

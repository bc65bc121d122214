type: s
default: 196969
no_auto_disable: true
default_text: a

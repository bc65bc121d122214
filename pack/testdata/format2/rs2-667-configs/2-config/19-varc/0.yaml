type: s
saved: true

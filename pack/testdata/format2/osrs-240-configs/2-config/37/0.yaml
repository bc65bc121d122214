saved: true

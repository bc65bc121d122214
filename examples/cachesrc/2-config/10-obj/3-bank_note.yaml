# The paper that every note is drawn on.
model: 3-note
name: Bank note
zoom_2d: 1040

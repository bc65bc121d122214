# An effect that the server plays on a tile or a character.
model: 9-flame
anim: 1-flicker
ambient: 60

pattern: 1
frequency: 257
amplitude: 768
offset: 26882

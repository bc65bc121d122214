model: 404-lost
name: "Red lantern #2 – €"
cost: 0x10
cost~2: 7
recolors:
  - {from: 39995, to: "rgb(255, 68, 0)"}
  - from: rgb(112, 116, 124)
    to: -1
  - {from: 1, to: rgb(10, 200, 90)}
zero_padding: 2

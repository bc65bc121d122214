numbers: {a: 1, b: 0x0203, c: 70000, d: 4294967295, e: -1, f: -300, g: -70000, h: -5000000000}
packed: {a: -1, b: 256, c: 200, d: -1, e: 40000, f: 0xff00ff}
words: {a: "Café €5", b: é}
lit: true
unlit: false
params:
  1: 5
  2: "5"
  3: {long: 5}
counted: [1, 127, 128]
ended: [4, 5]
striped:
  - {a: 1, b: 2}
  - {a: 3, b: 4}
keyed: {-1: no, 7: 123}
masked: {0: -1, 3: 32767}
long: 010
long~2: 11

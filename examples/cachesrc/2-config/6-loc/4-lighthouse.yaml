models: [11-lighthouse]
name: Lighthouse
width: 3
length: 3
ambient: 20

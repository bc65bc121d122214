body_part: 3
models: []
not_selectable: true
recolors:
  - {from: 3, to: 24947}
retextures:
  - {from: 3, to: 1}
head1: 26995
head2: 3
head3: 115
head4: 771
head5: 873

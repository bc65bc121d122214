body_part: 1
models: []
not_selectable: true
wide_models: [1634951426]
recolors:
  - {from: 29555, to: 26985}
retextures:
  - {from: 3, to: 0}
head1: 29537
head2: 24832
head3: 24832
head4: 29440
head5: 1
wide_head1: 33619970
wide_head2: 24929
wide_head3: 66048
wide_head4: 1929511171
wide_head5: 56715522

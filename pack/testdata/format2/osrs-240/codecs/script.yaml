# Client scripts.
format: 2
kind: script
places:
  - {volume: 12}
names: true
switches: true
longs: true
int_operands_below: 100
commands: |
  0 iconst constant
  3 sconst text
  8 if_icmpeq label
  21 return () ends
  25 get_varbit varbit () 1
  33 iload int_local () 1
  40 invoke script
  2112 if_settext (component)
  3200 sound_synth (synth _ _)
  60 switch cases

# Children can have names too.
protocol: 6
revision: 1
named: true
table: {compression: none}
defaults: {compression: none, revision: 1}
files:
  0: {name: motd}
  1: {name: greetings, child_names: {0: english, 1: welsh}}

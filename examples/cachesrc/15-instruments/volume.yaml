# Instrument 0 plays sample 1 below middle C, and synth 0 from there up.
protocol: 6
revision: 1
defaults: {compression: gzip, revision: 1}

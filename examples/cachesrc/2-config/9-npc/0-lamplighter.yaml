# The server decides where he stands.
models: [4-lamplighter]
name: Lamplighter
idle_anim: 0-raise_lantern
op1: Talk-to
combat_level: 0

# The type and default of a value that later builds let configs carry.
type: i
default: 600

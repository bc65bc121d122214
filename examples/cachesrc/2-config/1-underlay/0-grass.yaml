# Underlays blend into those around them.
color: 0x6c9c38

# The measures of a font. Its glyphs are the frames of the sprite with the same id.
format: 2
kind: record
places:
  - {volume: 13}
same_id: sprite
types:
  pixels: [chars, [u8, default: 0]]
  # For each row of a glyph: the blank pixels on that side, less those of the row above.
  edges: [chars, [list, heights, i8, default: []]]
  kerning: {heights: pixels, tops: pixels, left_edges: edges, right_edges: edges}
type:
  _version: [u8, default: 0]
  _kerned: u8
  widths: pixels
  if _kerned = 1: kerning
  else:
    ascent: u8
  unused: [list, 2, [u8, default: 0], default: []]
  max_ascent: u8
  max_descent: u8

# The measures of a font. Its glyphs are the frames of the sprite with the same id. #@ osrs, rs2 436-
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
  _version: [u8, default: 0] #@ rs2 531-
  _kerned: u8 #@ rs2 531-
  widths: pixels
  if more than 1: kerning #@ osrs, rs2 -530
  if _kerned = 1: kerning #@ rs2 531-
  else:
    ascent: u8
  unused: [list, 2, [u8, default: 0], default: []] #@ rs2 531-
  max_ascent: u8 #@ rs2 531-
  max_descent: u8 #@ rs2 531-

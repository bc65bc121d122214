package terrain

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/lines"
)

const (
	heading    = "level x z, then any of: h height, o overlay, s shape, r rotation, f flags, u underlay"
	seabedWord = "seabed"
	// everyTile, as x and z, stands for the tiles of a level that have no line of their own.
	everyTile = "* *"
	// separator is the line between the tiles and the YAML of the extras.
	separator = "---"
)

// Format implements [asset.Value].
func (s *Square) Format() []asset.Part {
	return []asset.Part{{Ext: s.kind.ext, Data: asset.Append(s.appendText)}}
}

func (s *Square) appendText(text []byte) []byte {
	text = append(text, "# "+heading+"\n"...)
	if hasSeabed := len(s.Levels) > surfaceLevels; s.saysSeabed || hasSeabed {
		text = fmt.Appendln(text, seabedWord, hasSeabed)
	}
	for level := range s.Levels {
		l := &s.Levels[level]
		usual := l.usualTile()
		if usual != (Tile{}) {
			text = append(usual.appendText(fmt.Append(text, level, " "+everyTile)), '\n')
		}
		usualRow := usual.row()
		for x := range l {
			if l[x] == usualRow {
				continue
			}
			for z := range Size {
				if t := &l[x][z]; *t != usual {
					text = append(t.appendText(Position{level, x, z}.appendText(text)), '\n')
				}
			}
		}
	}
	if s.Extras != nil {
		text = append(append(text, separator+"\n"...), s.Extras.Format()[0].Data...)
	}
	return text
}

// usualTile returns the tile that covers more than half of a level, or else the empty one.
// Leaving those out halves the text of a cache.
func (l *Level) usualTile() Tile {
	usual, lead := &l[0][0], 0 // as in Boyer and Moore's majority vote
	for x, times := range l.rows {
		for z := range Size {
			if t := &l[x][z]; *t == *usual {
				lead += times
			} else if lead -= times; lead < 0 {
				usual, lead = t, -lead
			}
		}
	}
	count := 0
	for x, times := range l.rows {
		for z := range Size {
			if l[x][z] == *usual {
				count += times
			}
		}
	}
	if count <= Size*Size/2 {
		return Tile{}
	}
	return *usual
}

// row returns a row that is all this tile.
func (t Tile) row() (row [Size]Tile) {
	for z := range row {
		row[z] = t
	}
	return row
}

func appendNumber(text []byte, n int) []byte {
	switch {
	case uint(n) < 10:
		return append(text, '0'+byte(n))
	case uint(n) < 100:
		return append(text, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(text, int64(n), 10)
}

func (p Position) appendText(text []byte) []byte {
	text = appendNumber(append(text, '0'+byte(p.Level), ' '), p.X)
	return appendNumber(append(text, ' '), p.Z)
}

// appendText puts a space before each value.
func (t *Tile) appendText(text []byte) []byte {
	if t.HasHeight {
		text = appendNumber(append(text, " h"...), int(t.Height))
	}
	if t.Overlay != 0 || t.hasOverlay {
		text = appendNumber(append(text, " o"...), int(t.Overlay)-1)
		if t.Shape != 0 {
			text = appendNumber(append(text, " s"...), int(t.Shape))
		}
		if t.Rotation != 0 {
			text = appendNumber(append(text, " r"...), int(t.Rotation))
		}
	}
	if t.Flags != 0 {
		text = appendNumber(append(text, " f"...), int(t.Flags))
	}
	if t.Underlay != 0 {
		text = appendNumber(append(text, " u"...), int(t.Underlay)-1)
	}
	return text
}

// String returns the tile as it is written after its position: "h30 o5 s1 u47".
func (t Tile) String() string { return strings.TrimSpace(string(t.appendText(nil))) }

// cutExtras splits a text before and after its separator. extras starts with the rest of that line.
func cutExtras(text []byte) (tiles, extras []byte, found bool) {
	text = lines.UTF8(text)
	for from := 0; ; from += len(separator) {
		at := bytes.Index(text[from:], []byte(separator))
		if at < 0 {
			return text, nil, false
		}
		if from += at; from == 0 || text[from-1] == '\n' || text[from-1] == '\r' {
			return text[:from], text[from+len(separator):], true
		}
	}
}

// keepComments knows a tile's line by its position, so a comment outlasts a change to the tile.
func keepComments(ext string, old, fresh []byte) []byte {
	oldTiles, oldExtras, _ := cutExtras(old)
	text, extras, found := cutExtras(fresh)
	// Most files have no comment but the heading, and thousands of lines.
	if bytes.Contains(bytes.TrimPrefix(oldTiles, []byte("# "+heading)), []byte(lines.Hash)) {
		text = lines.Hash.KeepComments(oldTiles, text, func(line string) string {
			words := strings.Fields(line)
			return strings.Join(words[:min(3, len(words))], " ")
		})
	}
	if !found {
		return lines.Hash.KeepComments(oldExtras, text, nil)
	}
	return slices.Concat(text, []byte(separator), shape.KeepComments(ext, oldExtras, extras))
}

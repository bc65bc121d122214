package render

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"cachetool/internal/asset/shape"
	"cachetool/internal/asset/sprite"
)

const (
	charCount    = 256
	noBreakSpace = 0xa0
)

// A font is the frames of a sprite, one for each byte of Windows-1252, and their measures.
type font struct {
	glyphs []sprite.Frame
	widths [charCount]int
	// kerning is the measures, if they give the edges of glyphs.
	kerning *shape.Node
	// lineHeight is also how far the baseline is below the top of a frame.
	lineHeight int
	// top and bottom are the rows of a frame between which all glyphs lie.
	top, bottom int
}

// ofChar returns the item for a character, in a mapping that has all of them.
func ofChar(chars *shape.Node, char byte) *shape.Node {
	if items := chars.Items(); len(items) == 2*charCount {
		return &items[2*int(char)+1]
	}
	return nil
}

func (j *job) font(id int64) (*font, error) {
	measures, err := j.config("font", id)
	// The oldest builds store no measures.
	if err != nil && (!errors.Is(err, ErrMissing) || j.subject.Kind == "font") {
		return nil, err
	}
	s, err := load[sprite.Sprite](j, "sprite", id)
	if err != nil {
		return nil, err
	} else if len(s.Frames) < charCount {
		return nil, fmt.Errorf("sprite/%d has too few frames for a font", id)
	} else if !j.spend(charCount * faceWork) {
		return nil, errTooMuch
	}
	f := &font{glyphs: s.Frames, lineHeight: int(measures.Get("ascent").Int(int64(s.Canvas.Y))), top: s.Canvas.Y}
	for char, glyph := range s.Frames[:charCount] {
		f.widths[char] = int(ofChar(measures.Get("widths"), byte(char)).Int(int64(glyph.Box.Max.X + 1)))
		if f.bottom = max(f.bottom, glyph.Box.Max.Y); glyph.Box.Dy() > 0 {
			f.top = min(f.top, glyph.Box.Min.Y)
		}
	}
	if measures.Get("heights") != nil {
		f.kerning = measures
		f.lineHeight = int(ofChar(f.kerning.Get("heights"), ' ').Int(0) + ofChar(f.kerning.Get("tops"), ' ').Int(0))
	}
	return f, nil
}

// kern returns how much closer two characters can stand: the least gap in the rows that they share.
func (f *font) kern(left, right byte) int {
	if f.kerning == nil || left == ' ' || right == ' ' {
		return 0
	}
	gaps := func(char byte, side string) (top int, rows []int) {
		sum := int8(0)
		for _, step := range ofChar(f.kerning.Get(side), char).Items() {
			sum += int8(step.Int(0))
			rows = append(rows, int(sum))
		}
		return int(ofChar(f.kerning.Get("tops"), char).Int(0)), rows
	}
	leftTop, after := gaps(left, "right_edges")
	rightTop, before := gaps(right, "left_edges")
	least := min(f.widths[left], f.widths[right])
	for y := max(leftTop, rightTop); y < min(leftTop+len(after), rightTop+len(before)); y++ {
		least = min(least, after[y-leftTop]+before[y-rightTop])
	}
	return least
}

// A letter is a character of a text, with what the tags before it say. Colours are clear for none.
type letter struct {
	char byte
	// x is from the start of the text.
	x                                int
	color, shadow, underline, strike pixel
}

// letters lays out a text on one line. A <br> is the character '\n', and tags that are not known are dropped.
func (j *job) letters(f *font, text string, plain letter) (letters []letter) {
	next := plain
	add := func(char byte) {
		if len(letters) > 0 {
			last := letters[len(letters)-1]
			next.x = last.x + f.widths[last.char] - f.kern(last.char, char)
		}
		next.char = char
		letters = append(letters, next)
	}
	start := -1
	for i, r := range text {
		switch {
		case !j.spend(faceWork) || f.kerning != nil && !j.spend(16*faceWork):
			return nil
		case r == '<':
			start = i + 1
		case start < 0:
			char, ok := charmap.Windows1252.EncodeRune(r)
			if !ok {
				char = '?'
			} else if char == '\n' {
				char = ' '
			}
			add(char)
		case r == '>':
			name, value, _ := strings.Cut(text[start:i], "=")
			color, _ := strconv.ParseUint(value, 16, 24)
			name, closes := strings.CutPrefix(name, "/")
			set := func(field *pixel, usual pixel, fallback int64) {
				if *field = rgb(int64(color)); closes {
					*field = usual
				} else if value == "" {
					*field = rgb(fallback)
				}
			}
			switch start = -1; name {
			case "br":
				next = plain
				add('\n')
			case "lt":
				add('<')
			case "gt":
				add('>')
			case "col":
				set(&next.color, plain.color, 0)
			case "shad":
				set(&next.shadow, plain.shadow, 0)
			case "u":
				set(&next.underline, 0, 0)
			case "str":
				set(&next.strike, 0, 0x800000)
			}
		}
	}
	return letters
}

func (f *font) width(line []letter) int {
	if len(line) == 0 {
		return 0
	}
	last := line[len(line)-1]
	return last.x + f.widths[last.char] - line[0].x
}

// wrap breaks lines at each <br> and, where they would be wider than width, at a space or after a hyphen.
func (f *font) wrap(letters []letter, width int) (lines [][]letter) {
	start, end, next := 0, 0, 0
	for i, l := range letters {
		if l.char == ' ' || l.char == '\n' {
			end, next = i, i+1
		}
		if next > start && (l.char == '\n' || f.width(letters[start:i+1]) > width) {
			lines, start = append(lines, letters[start:end]), next
		}
		if l.char == '-' {
			end, next = i+1, i+1
		}
	}
	if start < len(letters) {
		lines = append(lines, letters[start:])
	}
	return lines
}

// drawLine draws letters from the top left corner of the first one's frame.
func (j *job) drawLine(to canvas, f *font, line []letter, corner image.Point) {
	for _, l := range line {
		at, glyph := corner.Add(image.Pt(l.x-line[0].x, 0)), &f.glyphs[l.char]
		stamp := func(at image.Point, color pixel) {
			box := glyph.Box.Add(at)
			if color == 0 || l.char == ' ' || l.char == noBreakSpace {
				return
			}
			j.paint(to, box, func(x, y int) pixel { return inked(glyph, (y-box.Min.Y)*box.Dx()+x-box.Min.X, color) })
		}
		stamp(at.Add(image.Pt(1, 1)), l.shadow)
		stamp(at, l.color)
		rule := image.Rect(0, 0, f.widths[l.char], 1).Add(at)
		j.fill(to, rule.Add(image.Pt(0, f.lineHeight*7/10)), l.strike)
		j.fill(to, rule.Add(image.Pt(0, f.lineHeight+1)), l.underline)
	}
}

// inked returns a colour as a frame's pixel shows it.
func inked(f *sprite.Frame, i int, color pixel) pixel {
	if f.Indexes[i] == 0 {
		return 0
	} else if f.Alphas != nil {
		return color.scaled(uint32(f.Alphas[i]) + 1)
	}
	return color
}

// fontScene shows every character from the space on, 32 to a line, at the font's own widths.
func (j *job) fontScene(key Key) (*scene, error) {
	f, err := j.font(int64(key.ID))
	if err != nil {
		return nil, err
	}
	const margin, perLine = 4, 32
	var lines [][]letter
	width, height := 0, max(f.bottom-f.top, 0)+2
	for start := perLine; start < charCount; start += perLine {
		line := make([]letter, perLine)
		for i := range line {
			line[i] = letter{char: byte(start + i), x: f.width(line[:i]) + min(i, 1), color: rgb(0xffffff)}
		}
		lines, width = append(lines, line), max(width, f.width(line))
	}
	s := &scene{draw: func(e extent) *Picture {
		out := newCanvas(e.boxes[0].Size())
		j.fill(out, out.clip, backdrop)
		for i, line := range lines {
			j.drawLine(out, f, line, image.Pt(margin, margin+i*height-f.top))
		}
		return &Picture{Image: out.image()}
	}}
	s.boxes[0] = j.crop(image.Rect(0, 0, width+2*margin, len(lines)*height+2*margin))
	return s, nil
}

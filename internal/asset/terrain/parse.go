package terrain

import (
	"bytes"
	"cmp"
	"math/bits"
	"strings"
	"unicode"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
)

// maxText leaves room for a long comment on every tile.
const maxText = 8 << 20

func (k *kind) Parse(parts []asset.Part) (asset.Value, error) {
	text, err := asset.PickText(parts, k.ext, maxText, "check that it is the terrain of one square")
	if err != nil {
		return nil, err
	}
	// Unpack always writes a heading, so this is a file that was cut short, and the square would be lost unnoticed.
	if len(text) == 0 {
		return nil, fault.At(k.ext, 0, "the file is empty").WithHint("put it back from git, or for a square with no ground write: 0 %s", everyTile)
	}
	tiles, extras, found := cutExtras(text)
	p := parser{Square: k.newSquare(), text: tiles}
	p.firstLines = map[floor]int{}
	last, err := lines.Hash.Parse(tiles, p.line)
	if err == nil && found {
		err = p.extras(last, extras)
	}
	if err != nil {
		return nil, k.inOwnPart(cmp.Or(yamldoc.Conflict(text), err))
	}
	p.fill()
	return p.Square, nil
}

func (k *kind) inOwnPart(err error) error {
	return fault.MapPaths(err, func(string) string { return k.ext })
}

func (s *Square) setExtras(value asset.Value, err error) error {
	s.Extras, _ = value.(*shape.Document)
	return err
}

type parser struct {
	*Square
	text  []byte
	given [surfaceLevels + 1][Size]uint64 // a bit for each tile that has had its line
	usual [surfaceLevels + 1]*Tile        // for the other tiles of each level
	seen  floorSet
}

// extras reads the YAML that comes after so many lines.
func (p *parser) extras(after int, text []byte) error {
	if p.kind.extras == nil {
		return fault.At("", after+1, "this client reads nothing after the tiles").WithHint("delete %s and what follows it", separator)
	}
	text = append(bytes.Repeat([]byte("\n"), after), text...)
	for line := range lines.Hash.All(text) {
		if _, rest, ok := cutNumber(line.Text); ok && rest != "" && unicode.IsDigit(rune(rest[0])) {
			return fault.At("", line.Number, "a tile is below the %s line", separator).WithHint("move it above")
		}
	}
	return p.setExtras(p.kind.extras.Parse([]asset.Part{{Ext: shape.Ext, Data: text}}))
}

func (p *parser) line(number int, line string) *fault.Fault {
	if line[0] > '9' {
		if words := strings.Fields(strings.ToLower(line)); words[0] == seabedWord {
			return p.seabed(words[1:])
		}
	}
	rest := line
	var at [3]int
	for i, limit := 0, len(p.Levels); i < len(at); i, limit = i+1, Size {
		n, after, ok := cutNumber(rest)
		if !ok && i == 1 && strings.HasPrefix(rest, "*") {
			return p.usualTile(at[0], rest, number)
		}
		if !ok {
			return notANumber(rest)
		}
		if n < 0 || n >= limit {
			return p.outside(i, limit)
		}
		at[i], rest = n, after
	}
	given := &p.given[at[0]][at[1]]
	if *given&(1<<at[2]) != 0 {
		return fault.New("tile %d %d %d is given twice, first on line %d", at[0], at[1], at[2], p.lineOf(at)).WithHint("put all of a tile on one line")
	}
	*given |= 1 << at[2]
	return p.tile(&p.Levels[at[0]][at[1]][at[2]], rest, number)
}

// lineOf returns the first line for a tile.
func (p *parser) lineOf(tile [3]int) int {
	for line := range lines.Hash.All(p.text) {
		level, rest, _ := cutNumber(line.Text)
		x, rest, _ := cutNumber(rest)
		if z, _, ok := cutNumber(rest); ok && tile == [3]int{level, x, z} {
			return line.Number
		}
	}
	return 0
}

func (p *parser) usualTile(level int, text string, line int) *fault.Fault {
	words := strings.Fields(text)
	switch {
	case len(words) < 2 || words[0]+" "+words[1] != everyTile:
		return fault.New("* stands only for both x and z").WithHint("write: %d %s h1", level, everyTile)
	case p.usual[level] != nil:
		return fault.New("%d %s is given twice", level, everyTile).WithHint("delete one")
	}
	p.usual[level] = new(Tile)
	return p.tile(p.usual[level], strings.Join(words[2:], " "), line)
}

func (p *parser) fill() {
	for level, usual := range p.usual {
		if usual == nil {
			continue
		}
		usualRow := usual.row()
		for x, given := range &p.given[level] {
			row := usualRow
			for ; given != 0; given &= given - 1 {
				row[bits.TrailingZeros64(given)] = p.Levels[level][x][bits.TrailingZeros64(given)]
			}
			p.Levels[level][x] = row
		}
	}
}

func (p *parser) outside(axis, limit int) *fault.Fault {
	f := fault.New("%s is out of range", [...]string{"level", "x", "z"}[axis]).WithHint("use 0 to %d", limit-1)
	if axis == 0 && p.kind.seabed && limit == surfaceLevels {
		f.Hint += ", or 4 below the line: seabed true"
	} else if axis > 0 {
		f.Hint += ", within the square: a world coordinate modulo 64, so 3222 is 22"
	}
	return f
}

func (p *parser) seabed(words []string) *fault.Fault {
	switch {
	case !p.kind.seabed:
		return fault.New("this client reads no sea bed").WithHint("delete the line, or name a later client with cachetool upgrade --build")
	case p.saysSeabed || len(words) != 1 || words[0] != "true" && words[0] != "false":
		return fault.New("seabed is given once, as true or false").WithHint("write: seabed true")
	case words[0] == "true":
		p.Levels = p.Levels[:surfaceLevels+1]
	}
	p.saysSeabed = true
	return nil
}

func (p *parser) tile(t *Tile, text string, line int) *fault.Fault {
	var given uint32 // a bit for each letter
	for text != "" {
		letter := text[0] | 0x20
		n, rest, ok := cutNumber(text[1:])
		name, low, high := "", 0, 0
		switch letter {
		case 'h':
			name, high, t.Height, t.HasHeight = "height", 255, uint8(n), true
		case 'o':
			name, low, high, t.Overlay, t.hasOverlay = "overlay", -1, p.kind.maxOverlay()-1, uint16(n+1), n == -1
		case 's':
			name, high, t.Shape = "shape", maxShape, uint8(n)
		case 'r':
			name, high, t.Rotation = "rotation", 3, uint8(n)
		case 'f':
			name, high, t.Flags = "flags", maxFlags, uint8(n)
		case 'u':
			name, high, t.Underlay = "underlay", p.kind.maxUnderlay()-1, uint16(n+1)
		}
		switch {
		case name == "" || !ok:
			return fault.New("%.20q is not a letter and a number, such as h30", strings.Fields(text + " ?")[0]).WithHint("write: %s", heading)
		case n < low || n > high:
			return fault.New("%s is out of range", name).WithHint("use %c0 to %[1]c%d", letter, high)
		case given&(1<<(letter-'a')) != 0:
			return fault.New("%s is given twice", name).WithHint("delete one")
		}
		given, text = given|1<<(letter-'a'), rest
	}
	if t.Shape|t.Rotation != 0 && given&(1<<('o'-'a')) == 0 {
		return fault.New("a shape or rotation needs an overlay").WithHint("add one, as in o5, or delete s and r")
	}
	for _, f := range [...]floor{{overlay, t.Overlay}, {underlay, t.Underlay}} {
		if p.seen.add(f) {
			p.firstLines[f] = line
		}
	}
	return nil
}

// cutNumber reads a number that is a whole word, and skips the space after it. One that is huge stays huge.
func cutNumber(text string) (n int, rest string, ok bool) {
	sign, start := 1, 0
	if text != "" && text[0] == '-' {
		sign, start = -1, 1
	}
	end := start
	for ; end < len(text) && text[end]-'0' <= 9; end++ {
		n = min(n*10+int(text[end]-'0'), 1<<20)
	}
	next := end
	for next < len(text) && (text[next] == ' ' || text[next] == '\t') {
		next++
	}
	return sign * n, text[next:], end > start && (next > end || end == len(text))
}

func notANumber(text string) *fault.Fault {
	f := fault.New("a line starts with three numbers, parted by spaces")
	if strings.Contains(text, ":") || strings.HasPrefix(text, "====") {
		return f.WithHint("this is not .jm2, whose floors are one higher than their ids: write 0 1 2: o6;1;2 u48 as 0 1 2 o5 s1 r2 u47")
	}
	return f.WithHint("write: %s", heading)
}

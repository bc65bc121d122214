package locations

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
)

const heading = "id level x z shape rotation"

// An id costs two bytes for each 32,767 that it skips, so its limit also bounds the output.
var columns = [...]struct {
	name string
	max  int
}{{"id", 1<<24 - 1}, {"level", 3}, {"x", 63}, {"z", 63}, {"shape", 63}, {"rotation", 3}}

// Format implements [asset.Value].
func (s *Square) Format() []asset.Part {
	text := append(make([]byte, 0, 32+20*len(s.Objects)), "# "+heading+"\n"...)
	for _, o := range s.Objects {
		text = append(o.appendText(text), '\n')
	}
	return []asset.Part{{Ext: s.ext(), Data: text}}
}

func (o Object) appendText(text []byte) []byte {
	text = strconv.AppendUint(text, uint64(o.ID), 10)
	for _, n := range [...]uint8{o.Level, o.X, o.Z, o.Shape, o.Rotation} {
		if text = append(text, ' '); n >= 10 {
			text = append(text, '0'+n/10)
		}
		text = append(text, '0'+n%10)
	}
	return text
}

// keepComments knows a line by its object, however that is spelt.
func keepComments(_ string, old, fresh []byte) []byte {
	return lines.Hash.KeepComments(old, fresh, func(text string) string {
		o, _ := inOrder.parseObject(text)
		return string(o.appendText(nil))
	})
}

// An order gives, for each number on a line, its index in columns.
type order [len(columns)]int

var inOrder = order{0, 1, 2, 3, 4, 5}

// maxText is many times what a square with every tile full takes.
const maxText = 16 << 20

func (k *kind) parse(text []byte) (*Square, error) {
	if k.limited && len(text) > maxText {
		return nil, fault.At(k.ext, 0, "the file is larger than %d MiB", maxText>>20).WithHint("check that it is the locations of one square")
	}
	s := &Square{kind: k, Objects: make([]Object, 0, len(text)/16), lines: make([]int32, 0, len(text)/16)}
	layout := inOrder
	_, err := lines.Hash.Parse(text, func(line lines.Line) *fault.Fault {
		emptyRow := strings.TrimLeft(line.Text, ",;") == "" // as a spreadsheet saves one
		if emptyRow || len(s.Objects) == 0 && layout.readHeader(line.Text) {
			return nil
		}
		o, problem := layout.parseObject(line.Text)
		s.Objects, s.lines = append(s.Objects, o), append(s.lines, int32(line.Number))
		return problem
	})
	if err != nil {
		return nil, fault.In(k.ext, cmp.Or(yamldoc.Conflict(text), err))
	}
	return s, nil
}

// readHeader takes the order from a row that names every column, and reports whether text is one.
func (o *order) readHeader(text string) bool {
	names := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) })
	var found order
	for i, column := range columns {
		at := slices.Index(names, column.name)
		if at < 0 || len(names) != len(columns) {
			return false
		}
		found[at] = i
	}
	*o = found
	return true
}

func (o *order) parseObject(text string) (Object, *fault.Fault) {
	var n [len(columns)]int
	count, commas, inNumber := 0, 0, false
	for i := 0; i < len(text) && count <= len(n); i++ {
		switch b := text[i]; {
		case '0' <= b && b <= '9':
			if !inNumber {
				if count, inNumber = count+1, true; count > len(n) {
					break
				}
			}
			at := o[count-1]
			if n[at] = n[at]*10 + int(b-'0'); n[at] > columns[at].max {
				return Object{}, fault.New("%s is out of range", columns[at].name).WithHint("use 0 to %d", columns[at].max)
			}
		case b == ' ' || b == '\t' || b == '\r' || b == '"':
			inNumber = false
		case b == ',' || b == ';':
			// One follows every number or none does, so that 1,276 is never two numbers.
			if commas, inNumber = commas+1, false; commas != count && count < len(n) {
				return Object{}, mixedSeparators()
			}
		default:
			return Object{}, fault.New("%.20q is not a number from 0 up", text[i:]).WithHint("write six numbers, or a header row of these words: %s", heading)
		}
	}
	switch {
	case commas > 0 && commas < min(count, len(n))-1:
		return Object{}, mixedSeparators()
	case count != len(n):
		return Object{}, fault.New("an object is six numbers").WithHint("write: %s", heading)
	}
	return Object{uint32(n[0]), uint8(n[1]), uint8(n[2]), uint8(n[3]), uint8(n[4]), uint8(n[5])}, nil
}

func mixedSeparators() *fault.Fault {
	return fault.New("the commas on this line do not part six numbers").WithHint("put one between every two numbers or use none, and write 1276 rather than 1,276")
}

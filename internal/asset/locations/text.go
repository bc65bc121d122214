package locations

import (
	"cmp"
	"fmt"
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
	return []asset.Part{{Ext: cmp.Or(s.kind, anyClient).ext, Data: asset.Append(func(text []byte) []byte {
		text = append(text, "# "+heading+"\n"...)
		for start, end := range s.runs {
			id := strconv.AppendUint(make([]byte, 0, 16), uint64(s.Objects[start].ID), 10)
			for i := start; i < end; i++ {
				text = append(text, id...)
				o := &s.Objects[i]
				for _, n := range [...]uint8{o.Level, o.X, o.Z, o.Shape, o.Rotation} {
					if text = append(text, ' '); n >= 10 {
						text = append(text, '0'+n/10)
					}
					text = append(text, '0'+n%10)
				}
				text = append(text, '\n')
			}
		}
		return text
	})}}
}

// keepComments knows a line by its object, however that is spelt.
func keepComments(_ string, old, fresh []byte) []byte {
	return lines.Hash.KeepComments(old, fresh, func(text string) string {
		var s Square
		_ = s.parseObject(&inOrder, text)
		return fmt.Sprint(s.Objects)
	})
}

// An order gives, for each number on a line, its index in columns.
type order [len(columns)]int

var inOrder = order{0, 1, 2, 3, 4, 5}

// maxText is many times what a square with every tile full takes.
const maxText = 16 << 20

var anyClient = &kind{ext: extText}

// Parse reads the text of a square, for no client in particular.
func Parse(text []byte) (*Square, error) {
	value, err := anyClient.Parse([]asset.Part{{Ext: extText, Data: text}})
	s, _ := value.(*Square)
	return s, err
}

func (k *kind) Parse(parts []asset.Part) (asset.Value, error) {
	text, err := asset.PickText(parts, k.ext, k.maxText, "check that it is the locations of one square")
	if err != nil {
		return nil, err
	}
	s, layout := k.newSquare(len(text)/16), inOrder
	_, err = lines.Hash.Parse(text, func(number int, line string) *fault.Fault {
		emptyRow := (line[0] == ',' || line[0] == ';') && strings.TrimLeft(line, ",;") == "" // as a spreadsheet saves one
		if emptyRow || len(s.lines) == 0 && layout.readHeader(line) {
			return nil
		}
		s.lines = append(s.lines, int32(number))
		return s.parseObject(&layout, line)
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

// parseObject adds the object on a line.
func (s *Square) parseObject(layout *order, text string) *fault.Fault {
	var n [len(columns)]int
	count, commas := 0, 0
	for i := 0; i < len(text) && count <= len(n); i++ {
		switch b := text[i]; {
		case b-'0' <= 9:
			if count++; count > len(n) {
				break
			}
			column, number := layout[count-1], 0
			for most := columns[column].max; i < len(text) && text[i]-'0' <= 9; i++ {
				if number = number*10 + int(text[i]-'0'); number > most {
					return outOfRange(column)
				}
			}
			if n[column] = number; i == len(text) || text[i] != ' ' {
				i--
			}
		case b == ' ' || b == '\t' || b == '\r' || b == '"':
		case b == ',' || b == ';':
			// One follows every number or none does, so that 1,276 is never two numbers.
			if commas++; commas != count && count < len(n) {
				return mixedSeparators()
			}
		case b == '-' && count > 0 && layout[count-1] == 0 && text[i-1]-'0' <= 9:
			return fault.New("the id has a label, which this file has no room for").WithHint("write the id alone, and any name after a #")
		default:
			return fault.New("%.20q is not a number from 0 up", text[i:]).WithHint("write six numbers, or a header row of these words: %s", heading)
		}
	}
	switch {
	case commas > 0 && commas < min(count, len(n))-1:
		return mixedSeparators()
	case count != len(n):
		return fault.New("an object is six numbers").WithHint("write: %s", heading)
	}
	s.add(uint32(n[0]), uint8(n[1]), uint8(n[2]), uint8(n[3]), uint8(n[4]), uint8(n[5]))
	return nil
}

func outOfRange(column int) *fault.Fault {
	c := columns[column]
	f := fault.New("%s is out of range", c.name).WithHint("use 0 to %d", c.max)
	if c.name == "x" || c.name == "z" {
		f.Hint += ", within the square: a world coordinate modulo 64, so 3222 is 22"
	}
	return f
}

func mixedSeparators() *fault.Fault {
	return fault.New("the commas on this line do not part six numbers").WithHint("put one between every two numbers or use none, and write 1276 rather than 1,276")
}

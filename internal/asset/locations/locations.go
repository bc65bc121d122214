// Package locations reads the scenery that is placed on a map square, as text with one object to a line.
package locations

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// An Object is a loc placed on a map square.
type Object struct {
	ID              uint32
	Level, X, Z     uint8
	Shape, Rotation uint8
}

const maxPosition = 1<<14 - 1

func (o Object) position() int64 {
	return int64(o.Level)<<12 | int64(o.X)<<6 | int64(o.Z)
}

const extText = ".txt"

// Family reads tables of kind locations.
var Family = &asset.Family{Name: "locations", Extensions: []string{extText}, New: func(*yamldoc.Reader, asset.Table) asset.Kind { return kind{} }}

type kind struct{}

// A Square is the objects of one map square.
type Square struct{ Objects []Object }

const locationsHeading = "id level x z shape rotation"

// An id costs two bytes for each 32,767 that it skips, so its limit also bounds the output.
var locationColumns = [...]struct {
	name string
	max  int
}{{"id", 1<<24 - 1}, {"level", 3}, {"x", 63}, {"z", 63}, {"shape", 63}, {"rotation", 3}}

func (kind) Decode(children []asset.Child) (asset.Value, error) {
	objects, err := readObjects(children[0].Data)
	if err != nil {
		return nil, err
	}
	return &Square{objects}, nil
}

// Name implements [asset.Value].
func (*Square) Name() string { return "" }

// Fields implements [asset.Value].
func (s *Square) Fields() []asset.Field {
	return []asset.Field{{Key: "objects", Value: strconv.Itoa(len(s.Objects))}}
}

// Refs implements [asset.Value]. The text has no room for labels.
func (s *Square) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		var ref asset.Ref
		for i := range s.Objects {
			ref = asset.Ref{Kind: "loc", ID: s.Objects[i].ID}
			more := yield("id", &ref)
			if ref.ID != s.Objects[i].ID {
				s.Objects[i].ID = ref.ID
			}
			if !more {
				return
			}
		}
	}
}

// Encode implements [asset.Value].
func (s *Square) Encode() ([]asset.Child, error) { return asset.One(writeObjects(s.Objects)), nil }

// Format implements [asset.Value].
func (s *Square) Format() []asset.Part {
	objects := s.Objects
	text := append(make([]byte, 0, 32+20*len(objects)), "# "+locationsHeading+"\n"...)
	for _, o := range objects {
		text = strconv.AppendUint(text, uint64(o.ID), 10)
		for _, n := range [...]uint8{o.Level, o.X, o.Z, o.Shape, o.Rotation} {
			if text = append(text, ' '); n >= 10 {
				text = append(text, '0'+n/10)
			}
			text = append(text, '0'+n%10)
		}
		text = append(text, '\n')
	}
	return []asset.Part{{Ext: extText, Data: text}}
}

func (kind) Parse(parts []asset.Part) (asset.Value, error) {
	files, err := asset.Pick(parts, extText)
	if err != nil {
		return nil, err
	}
	objects, err := parseObjects(files[0])
	if err != nil {
		return nil, err
	}
	return &Square{objects}, nil
}

func readObjects(data []byte) ([]Object, error) {
	c := packet.NewReader(data)
	objects := make([]Object, 0, len(data)/2)
	for id := int64(-1); ; {
		step := c.Smart(1)
		if step == 0 {
			break
		}
		for id += step; step == packet.MaxSmart; id += step {
			step = c.Smart(1)
		}
		position := int64(0)
		for step := c.Smart(1); step != 0; step = c.Smart(1) {
			if position += step - 1; position > maxPosition || id > math.MaxInt32 {
				c.Fail("an object lies outside the square")
			}
			form := uint8(c.Uint(1))
			objects = append(objects, Object{
				ID: uint32(id), Level: uint8(position >> 12), X: uint8(position >> 6 & 63), Z: uint8(position & 63),
				Shape: form >> 2, Rotation: form & 3,
			})
		}
	}
	return objects, c.End()
}

// writeObjects sorts the objects, as the format can only step forwards.
func writeObjects(objects []Object) []byte {
	order := func(a, b Object) int {
		return cmp.Compare(int64(a.ID)<<14|a.position(), int64(b.ID)<<14|b.position())
	}
	if !slices.IsSortedFunc(objects, order) {
		objects = slices.SortedStableFunc(slices.Values(objects), order)
	}
	out := make([]byte, 0, 3*len(objects)+1)
	for i, id := 0, int64(-1); i < len(objects); {
		step := int64(objects[i].ID) - id
		for id += step; step >= packet.MaxSmart; step -= packet.MaxSmart {
			out = packet.AppendSmart(out, packet.MaxSmart)
		}
		out = packet.AppendSmart(out, step)
		for position := int64(0); i < len(objects) && int64(objects[i].ID) == id; i++ {
			o := objects[i]
			out = append(packet.AppendSmart(out, o.position()-position+1), o.Shape<<2|o.Rotation)
			position = o.position()
		}
		out = append(out, 0)
	}
	return append(out, 0)
}

// maxLineFaults keeps a file that is no list of objects from filling the terminal.
const maxLineFaults = 20

func parseObjects(text []byte) ([]Object, error) {
	objects := make([]Object, 0, len(text)/16)
	var faults fault.List
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		number++
		var problem *fault.Fault
		if objects, problem = appendObject(objects, line); problem != nil {
			problem.Path, problem.Line = extText, number
			if faults = append(faults, problem); len(faults) == maxLineFaults {
				break
			}
		}
	}
	if faults == nil {
		return objects, nil
	}
	if conflict := yamldoc.Conflict(text); conflict != nil {
		return nil, fault.In(extText, conflict)
	}
	return nil, faults
}

// appendObject adds the object on the line, if there is one.
func appendObject(objects []Object, line []byte) ([]Object, *fault.Fault) {
	var n [len(locationColumns)]int
	count, inNumber := 0, false
scan:
	for i, b := range line {
		switch {
		case '0' <= b && b <= '9':
			if !inNumber {
				if count, inNumber = count+1, true; count > len(n) {
					break scan
				}
			}
			if n[count-1] = n[count-1]*10 + int(b-'0'); n[count-1] > locationColumns[count-1].max {
				column := locationColumns[count-1]
				return objects, fault.New("%s is out of range", column.name).WithHint("use 0 to %d", column.max)
			}
		case b == ' ' || b == '\t' || b == '\n' || b == '\r':
			inNumber = false
		case b == '#' && !bytes.ContainsRune(bytes.TrimRight(line[i:], "\r\n"), '\r'):
			break scan
		default:
			return objects, strayCharacter(line, i)
		}
	}
	switch count {
	case 0:
		return objects, nil
	case len(n):
		return append(objects, Object{uint32(n[0]), uint8(n[1]), uint8(n[2]), uint8(n[3]), uint8(n[4]), uint8(n[5])}), nil
	}
	return objects, fault.New("an object is six numbers").WithHint("write: %s", locationsHeading)
}

func strayCharacter(line []byte, at int) *fault.Fault {
	switch {
	case line[at] == '#':
		return fault.New("a line ends in CR alone").WithHint("save the file with LF or CRLF line ends")
	case bytes.IndexByte(line, 0) >= 0:
		return fault.New("the text is not UTF-8").WithHint("save the file as UTF-8")
	}
	return fault.New("%.20q is not a number from 0 up", bytes.TrimSpace(line[at:])).WithHint("write: %s", locationsHeading)
}

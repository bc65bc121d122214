package index

import (
	"encoding/binary"

	"cachetool/internal/asset"
)

// A Recorder notes the names, references and texts of some assets of a file, in a form that the build cache can keep.
// They stay in that form, as a game has half a million references. The zero value is ready.
type Recorder struct {
	// A field or a kind is spelled out once, in words, and numbered from then on.
	numbers                    map[string]uint32
	words, assets, refs, texts []byte

	// These are for the asset at hand.
	name                string
	last                Use
	fieldWord, kindWord uint32
}

// The bits that start a reference.
const (
	hasChild = 1 << iota
	unsure
	hasLabel
	paramValue // the param's id follows
	valueKind  // it is no reference, but the word for an [asset.ValueKind], and comes first
)

func appendNumbers(out []byte, numbers ...uint32) []byte {
	for _, n := range numbers {
		out = binary.AppendUvarint(out, uint64(n))
	}
	return out
}

func appendText[T string | []byte](out []byte, text T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func (r *Recorder) word(word string) uint32 {
	n, known := r.numbers[word]
	if !known {
		if r.numbers == nil {
			r.numbers = map[string]uint32{}
		}
		n = uint32(len(r.numbers))
		r.numbers[word], r.words = n, appendText(r.words, word)
	}
	return n
}

// Add notes the asset that holds a child. It leaves out a reference that repeats the one before it, on another line.
func (r *Recorder) Add(child uint32, value asset.Value) {
	r.refs, r.texts, r.last, r.name = r.refs[:0], r.texts[:0], Use{}, value.Name()
	if kind := asset.ValueKind(value); kind != "" {
		r.refs = appendNumbers(r.refs, valueKind, r.word(kind))
	}
	value.Refs()(r.addRef) // a range loop would put all its variables on the heap
	if texter, ok := value.(asset.Texter); ok {
		texter.Texts()(r.addText)
	}
	e := ExtentOf(value)
	r.assets = appendText(appendText(appendNumbers(r.assets, child, uint32(e.Width), uint32(e.Height), uint32(e.Frames)), r.name), r.refs)
	r.assets = appendText(r.assets, r.texts)
}

func (r *Recorder) addRef(field string, ref *asset.Ref) bool {
	if r.last.Line = ref.Line; r.last.Ref == *ref && r.last.Field == field {
		return true
	}
	if field != r.last.Field || ref.Kind != r.last.Kind {
		r.fieldWord, r.kindWord = r.word(field), r.word(ref.Kind)
	}
	r.last.Field, r.last.Ref = field, *ref
	start := len(r.refs)
	r.refs = appendNumbers(append(r.refs, 0), r.fieldWord, r.kindWord, ref.ID, uint32(ref.Line))
	if ref.Unsure {
		r.refs[start] |= unsure
	}
	if ref.HasChild {
		r.refs[start] |= hasChild
		r.refs = appendNumbers(r.refs, ref.Child)
	} else if ref.Kind == asset.ParamValue {
		r.refs[start] |= paramValue
		r.refs = appendNumbers(r.refs, ref.Child)
	}
	if ref.Label != "" {
		r.refs[start] |= hasLabel
		r.refs = appendText(r.refs, ref.Label)
	}
	return true
}

func (r *Recorder) addText(field, text string) bool {
	if text != r.name {
		r.texts = appendText(appendText(r.texts, field), text)
	}
	return true
}

// An Extent is what the users of a picture depend on. It is zero for other assets.
type Extent struct{ Width, Height, Frames uint16 }

// ExtentOf measures an [asset.Sizer] or an [asset.Framer].
func ExtentOf(value asset.Value) (e Extent) {
	if sizer, ok := value.(asset.Sizer); ok {
		e.Width, e.Height = uint16(sizer.Size().X), uint16(sizer.Size().Y)
	}
	if framer, ok := value.(asset.Framer); ok {
		e.Frames = uint16(framer.FrameCount())
	}
	return e
}

// AppendTo appends what was noted to the records of other assets of the same file.
func (r *Recorder) AppendTo(records []byte) []byte {
	if len(r.assets) == 0 {
		return records
	}
	return appendText(append(appendNumbers(records, uint32(len(r.numbers))), r.words...), r.assets)
}

// Fill gives the assets of a file that is listed what was recorded of them.
func (f *File) Fill(records []byte) {
	next := 0
	for batches := reader(records); batches != ""; {
		var words *[]string
		if n := batches.number(); n > 0 {
			words = new(make([]string, n))
			for i := range *words {
				(*words)[i] = batches.text()
			}
		}
		for r := reader(batches.text()); r != ""; {
			child, extent := r.number(), Extent{uint16(r.number()), uint16(r.number()), uint16(r.number())}
			name, refs, texts := r.text(), r.text(), r.text()
			for next < len(f.Assets) && !f.Assets[next].Spans && f.Assets[next].Child < child {
				next++
			}
			if next < len(f.Assets) && (f.Assets[next].Spans || f.Assets[next].Child == child) {
				a := &f.Assets[next]
				a.Name, a.Read, a.words, a.refs, a.texts = name, true, words, reader(refs), reader(texts)
				a.Extent = extent
			}
		}
	}
}

// SameID is the field of a reference that no byte holds: see [asset.Codec.SameID].
const SameID = "same_id"

// Uses yields the asset's references, in stored order. One that is to the asset's own id, as from a font to its sprite,
// comes first and has the field [SameID].
func (a *Asset) Uses(yield func(Use) bool) {
	if kind := a.Codec.SameID; kind != "" && !yield(Use{a, SameID, asset.Ref{Kind: kind, ID: a.ID}}) {
		return
	}
	for _, r := a.splitRefs(); r != ""; {
		bits := r.number()
		use := Use{From: a, Field: (*a.words)[r.number()]}
		use.Kind, use.ID, use.Line, use.Unsure = (*a.words)[r.number()], r.number(), int(r.number()), bits&unsure != 0
		if bits&hasChild != 0 {
			use.Child, use.HasChild = r.number(), true
		} else if bits&paramValue != 0 {
			use.Kind = a.File.valueKinds[r.number()]
		}
		if bits&hasLabel != 0 {
			use.Label = r.text()
		}
		if use.Kind != "" && !yield(use) {
			return
		}
	}
}

// splitRefs returns the asset's [asset.ValueKind], and its references.
func (a *Asset) splitRefs() (kind string, r reader) {
	if r = a.refs; r != "" && r[0] == valueKind {
		r = r[1:]
		kind = (*a.words)[r.number()]
	}
	return kind, r
}

// Texts yields the texts inside the asset, but for its name, by field.
func (a *Asset) Texts(yield func(field, text string) bool) {
	for r := a.texts; r != "" && yield(r.text(), r.text()); {
	}
}

// A reader reads what a [Recorder] wrote, and checks nothing. It is a string, so that its texts need no copies.
type reader string

func (r *reader) number() (n uint32) {
	for i, s := 0, *r; ; i++ {
		if n |= uint32(s[i]&0x7f) << (7 * i); s[i] < 0x80 {
			*r = s[i+1:]
			return n
		}
	}
}

func (r *reader) text() string {
	n := r.number()
	text := (*r)[:n]
	*r = (*r)[n:]
	return string(text)
}

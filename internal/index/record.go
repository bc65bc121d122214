package index

import (
	"cachetool/internal/asset"
	"cachetool/internal/base/varint"
)

// A Recorder notes the names, references and texts of some assets of a file, in a form that the build cache can keep.
// They stay in that form, as a game has half a million references. The zero value is ready.
type Recorder struct {
	// A field or a kind is spelled out once, in words, and numbered from then on.
	numbers                    map[string]uint32
	words, assets, refs, texts varint.Writer

	// These are for the asset at hand.
	name                string
	last                Use
	fieldWord, kindWord uint32
}

// The parts of an asset's record.
const (
	refsPart = iota
	namePart
	textsPart
	extentPart
	parts
)

// The bits that start a reference.
const (
	hasChild = 1 << iota
	unsure
	hasLabel
	paramValue // the param's id follows
	valueKind  // it is no reference, but the word for an [asset.ValueKind], and comes first
)

func (r *Recorder) word(word string) uint32 {
	n, known := r.numbers[word]
	if !known {
		if r.numbers == nil {
			r.numbers = map[string]uint32{}
		}
		n = uint32(len(r.numbers))
		r.numbers[word] = n
		r.words.Text(word)
	}
	return n
}

// Add notes the asset that holds a child. It leaves out a reference that repeats the one before it, on another line.
func (r *Recorder) Add(child uint32, value asset.Value) {
	r.refs, r.texts, r.last, r.name = r.refs[:0], r.texts[:0], Use{}, value.Name()
	if kind := asset.ValueKind(value); kind != "" {
		r.refs.Numbers(valueKind, r.word(kind))
	}
	value.Refs()(r.addRef) // a range loop would put all its variables on the heap
	if texter, ok := value.(asset.Texter); ok {
		texter.Texts()(r.addText)
	}
	r.assets.Numbers(child)
	r.assets.Bytes(r.refs)
	r.assets.Text(r.name)
	r.assets.Bytes(r.texts)
	var extent varint.Writer
	if e := ExtentOf(value); e != (Extent{}) {
		extent.Numbers(uint32(e.Width), uint32(e.Height), uint32(e.Frames))
	}
	r.assets.Bytes(extent)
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
	r.refs.Numbers(0, r.fieldWord, r.kindWord, ref.ID, uint32(ref.Line))
	if ref.Unsure {
		r.refs[start] |= unsure
	}
	if ref.HasChild {
		r.refs[start] |= hasChild
		r.refs.Numbers(ref.Child)
	} else if ref.Kind == asset.ParamValue {
		r.refs[start] |= paramValue
		r.refs.Numbers(ref.Child)
	}
	if ref.Label != "" {
		r.refs[start] |= hasLabel
		r.refs.Text(ref.Label)
	}
	return true
}

func (r *Recorder) addText(field, text string) bool {
	if text != r.name {
		r.texts.Text(field)
		r.texts.Text(text)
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
func (r *Recorder) AppendTo(records varint.Writer) varint.Writer {
	if len(r.assets) > 0 {
		records.Numbers(uint32(len(r.numbers)))
		records = append(records, r.words...)
		records.Bytes(r.assets)
	}
	return records
}

// Fill gives the assets of a file that is listed what was recorded of them.
func (f *File) Fill(records []byte) {
	next := 0
	for batches := varint.NewReader(string(records)); batches.More(); {
		var words *[]string
		if n := batches.Number(); n > 0 {
			words = new(make([]string, n))
			for i := range *words {
				(*words)[i] = batches.Next()
			}
		}
		for r := varint.NewReader(batches.Next()); r.More(); {
			child, record := r.Number(), r
			for range parts {
				r.Next()
			}
			for next < len(f.Assets) && !f.Assets[next].Spans() && f.Assets[next].Child < child {
				next++
			}
			if next < len(f.Assets) && (f.Assets[next].Spans() || f.Assets[next].Child == child) {
				f.Assets[next].record, f.Assets[next].words = record, words
			}
		}
	}
}

// IsRead reports whether the asset was parsed or decoded, so that its name and references are known.
func (a *Asset) IsRead() bool { return a.record.More() }

// part returns one of the parts of the asset's record, or "".
func (a *Asset) part(which int) (part string) {
	for i, r := 0, a.record; i <= which && r.More(); i++ {
		part = r.Next()
	}
	return part
}

// Name returns the asset's own name, as an item has.
func (a *Asset) Name() string { return a.part(namePart) }

// Extent returns what [ExtentOf] gave for the asset.
func (a *Asset) Extent() Extent {
	if r := varint.NewReader(a.part(extentPart)); r.More() {
		return Extent{uint16(r.Number()), uint16(r.Number()), uint16(r.Number())}
	}
	return Extent{}
}

// SameID is the field of a reference that no byte holds: see [asset.Codec.SameID].
const SameID = "same_id"

// Uses yields the asset's references, in stored order. One that is to the asset's own id, as from a font to its sprite,
// comes first and has the field [SameID].
func (a *Asset) Uses(yield func(Use) bool) {
	if kind := a.Codec.SameID; kind != "" && !yield(Use{a, SameID, asset.Ref{Kind: kind, ID: a.ID}}) {
		return
	}
	for _, r := a.splitRefs(); r.More(); {
		bits := r.Number()
		use := Use{From: a, Field: (*a.words)[r.Number()]}
		use.Kind, use.ID, use.Line, use.Unsure = (*a.words)[r.Number()], r.Number(), int(r.Number()), bits&unsure != 0
		if bits&hasChild != 0 {
			use.Child, use.HasChild = r.Number(), true
		} else if bits&paramValue != 0 {
			use.Kind = a.File.volume.valueKinds[r.Number()]
		}
		if bits&hasLabel != 0 {
			use.Label = r.Next()
		}
		if use.Kind != "" && !yield(use) {
			return
		}
	}
}

// splitRefs returns the asset's [asset.ValueKind], and its references.
func (a *Asset) splitRefs() (kind string, r varint.Reader[string]) {
	r = varint.NewReader(a.part(refsPart))
	if rest := r; rest.More() && rest.Number() == valueKind {
		kind = (*a.words)[rest.Number()]
		r = rest
	}
	return kind, r
}

// Texts yields the texts inside the asset, but for its name, by field.
func (a *Asset) Texts(yield func(field, text string) bool) {
	for r := varint.NewReader(a.part(textsPart)); r.More() && yield(r.Next(), r.Next()); {
	}
}

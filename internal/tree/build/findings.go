package build

import (
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
)

// findings are what parsing some assets showed, kept so that a warm build knows all that a cold one does.
// Both lists stay encoded until they are wanted, and two of a kind are joined by appending one to the other.
type findings struct {
	// ids are the children of an asset that spans its file.
	ids               []uint32
	faults, summaries writer
}

func (n *findings) write(w *writer) {
	w.numbers(uint32(len(n.ids)))
	w.numbers(n.ids...)
	w.bytes(n.faults)
	w.bytes(n.summaries)
}

func (n *findings) read(r *reader) {
	for range r.number() {
		n.ids = append(n.ids, r.number())
	}
	n.faults, n.summaries = r.bytes(), r.bytes()
}

// addFaults keeps an asset's coded faults. Their paths are only extensions, as the asset may be renamed or moved.
func (n *findings) addFaults(id uint32, faults fault.List) {
	for _, f := range faults {
		n.faults.numbers(id, uint32(f.Line))
		for _, text := range [...]string{f.Path, f.Problem, f.Hint, f.Code, f.Field, f.Value} {
			n.faults.text(text)
		}
	}
}

// codedFaults returns the faults of the file's paths, and those that were found in its assets.
func (f *File) codedFaults(found *findings) fault.List {
	faults := slices.Clone(f.Coded)
	for r := reader(found.faults); len(r) > 0; {
		a, one := f.Asset(r.number()), &fault.Fault{Line: int(r.number())}
		for _, text := range [...]*string{&one.Path, &one.Problem, &one.Hint, &one.Code, &one.Field, &one.Value} {
			*text = string(r.bytes())
		}
		one.Path, one.Asset = f.PartPath(a, one.Path), f.AssetName(a)
		faults = append(faults, one)
	}
	return faults
}

// A Summary is what checks across assets need to know of one that is in an editable form.
type Summary struct {
	// ID is that of the asset among [layout.Contents.Assets].
	ID   uint32
	Name string
	// Refs leaves out a reference that repeats the one before it, on another line.
	Refs []FieldRef
}

// A FieldRef is a reference, and the field that holds it.
type FieldRef struct {
	Field string
	asset.Ref
}

// Summaries describes the assets of a locked or readable file. It parses only what the build cache does not have.
func (f *File) Summaries() ([]Summary, error) {
	found, err := f.examine()
	if err != nil {
		return nil, err
	}
	var summaries []Summary
	for batches := reader(found.summaries); len(batches) > 0; {
		for r := (summaryReader{reader: batches.bytes()}); len(r.reader) > 0; {
			summaries = append(summaries, r.next())
		}
	}
	return summaries, nil
}

// The bits that start a reference. An asset's references end with 0.
const (
	isRef = 1 << iota
	hasChild
	unsure
)

// A summaryWriter writes the summaries of one batch. A field or a kind is spelled out once, and numbered from then on.
type summaryWriter struct {
	writer
	words map[string]uint32
}

func (w *summaryWriter) word(word string) {
	n, known := w.words[word]
	if w.numbers(n); !known {
		if w.words == nil {
			w.words = map[string]uint32{}
		}
		w.words[word] = uint32(len(w.words) + 1)
		w.text(word)
	}
}

func (w *summaryWriter) add(id uint32, value asset.Value) {
	w.numbers(id)
	w.text(value.Name())
	var last FieldRef
	for field, ref := range value.Refs() {
		if last.Line = ref.Line; last == (FieldRef{field, *ref}) {
			continue
		}
		last = FieldRef{field, *ref}
		bits := uint32(isRef)
		if ref.HasChild {
			bits |= hasChild
		}
		if ref.Unsure {
			bits |= unsure
		}
		w.numbers(bits, ref.ID, ref.Child, uint32(ref.Line))
		w.word(field)
		w.word(ref.Kind)
		w.text(ref.Label)
	}
	w.numbers(0)
}

func (w *summaryWriter) finish() (batch writer) {
	if len(w.writer) > 0 {
		batch.bytes(w.writer)
	}
	return batch
}

type summaryReader struct {
	reader
	words []string
}

func (r *summaryReader) word() string {
	if n := r.number(); n > 0 {
		return r.words[n-1]
	}
	r.words = append(r.words, string(r.bytes()))
	return r.words[len(r.words)-1]
}

func (r *summaryReader) next() Summary {
	s := Summary{ID: r.number(), Name: string(r.bytes())}
	for bits := r.number(); bits != 0; bits = r.number() {
		ref := asset.Ref{ID: r.number(), Child: r.number(), Line: int(r.number()), HasChild: bits&hasChild != 0, Unsure: bits&unsure != 0}
		field := r.word()
		ref.Kind, ref.Label = r.word(), string(r.bytes())
		s.Refs = append(s.Refs, FieldRef{field, ref})
	}
	return s
}

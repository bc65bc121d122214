package build

import (
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/check"
	"cachetool/internal/index"
)

// findings are what parsing or decoding some assets showed, kept so that a warm build knows all that a cold one does.
// Both lists stay encoded until they are wanted, and two of a kind are joined by appending one to the other.
type findings struct {
	// ids are the children of an asset that spans its file.
	ids    []uint32
	faults writer
	// records are those of an [index.Recorder].
	records []byte
}

func (n *findings) write(w *writer) {
	w.numbers(uint32(len(n.ids)))
	w.numbers(n.ids...)
	w.bytes(n.faults)
	w.bytes(n.records)
}

func (n *findings) read(r *reader) {
	for range r.number() {
		n.ids = append(n.ids, r.number())
	}
	n.faults, n.records = r.bytes(), r.bytes()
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
func (f *File) codedFaults(found *findings, listed *index.File) fault.List {
	faults := slices.Clone(f.Coded)
	for r := reader(found.faults); len(r) > 0; {
		child, one := r.number(), &fault.Fault{Line: int(r.number())}
		for _, text := range [...]*string{&one.Path, &one.Problem, &one.Hint, &one.Code, &one.Field, &one.Value} {
			*text = string(r.bytes())
		}
		a, ext := f.Assets[0], one.Path
		if !f.Whole {
			a = f.Asset(child)
		}
		one.Path, one.Asset = f.PartPath(a, ext), f.AssetName(a)
		if known := listed.Asset(child); known != nil && f.State() == Readable {
			if one.Asset = known.String(); known.Spans && !f.Whole {
				one.Path = known.Path()
			}
		}
		// A fault of the same path, such as not-encoded, has given the cause.
		explained := func(other *fault.Fault) bool { return other.Path == one.Path }
		if one.Code != check.Undecodable || !slices.ContainsFunc(f.Coded, explained) && !slices.ContainsFunc(faults[max(len(faults)-1, 0):], explained) {
			faults = append(faults, one)
		}
	}
	return faults
}

// Package anim reads animation frames, and the bases that say what each part of a frame moves. Both stay as bytes in a tree.
package anim

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// Family reads tables of kind anim. Its Kind is a [*FrameFormat], and its Value an [*Anim].
var Family = &asset.Family{Name: "anim", SpansFile: true, Keys: []string{"versioned"}, New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
	return &FrameFormat{Versioned: table.Flag(r, "versioned")}
}}

// A FrameFormat is how one build stores frames.
type FrameFormat struct {
	asset.Binary
	// Versioned frames start with a byte of their own.
	Versioned bool
}

// An Anim is the frames of one file. To convert it to another build, change Stored.
type Anim struct {
	asset.Bare
	Stored *FrameFormat
	Frames []Frame
}

// A Frame is one pose.
type Frame struct {
	ID, Base uint32
	Version  uint8
	// Flags has a byte for each transform of the base, whose low three bits say which of X, Y and Z are in Values.
	Flags []byte
	// Values are signed smarts.
	Values []byte
}

// Decode implements [asset.Kind].
func (k *FrameFormat) Decode(children []asset.Child) (asset.Value, error) {
	a := &Anim{Stored: k, Frames: make([]Frame, len(children))}
	for i, child := range children {
		r, f := packet.NewReader(child.Data), Frame{ID: child.ID, Version: 1}
		if k.Versioned {
			f.Version = uint8(r.Uint(1))
		}
		f.Base = uint32(r.Uint(2))
		f.Flags = r.Bytes(int(r.Uint(1)))
		f.Values = r.Rest()
		values := 0
		for _, flags := range f.Flags {
			values += bits.OnesCount8(flags & 7)
		}
		r.SkipSmarts(values)
		if err := r.End(); err != nil {
			return nil, fmt.Errorf("frame %d: %w", child.ID, err)
		}
		a.Frames[i] = f
	}
	return a, nil
}

// Encode implements [asset.Value].
func (a *Anim) Encode() ([]asset.Child, error) {
	children := make([]asset.Child, len(a.Frames))
	for i, f := range a.Frames {
		if f.Base > math.MaxUint16 {
			return nil, fault.New("a frame cannot refer to base %d", f.Base).WithHint("use an id up to %d", math.MaxUint16)
		}
		var out []byte
		if a.Stored.Versioned {
			out = append(out, f.Version)
		}
		out = append(packet.AppendInt(out, int64(f.Base), 2), byte(len(f.Flags)))
		children[i] = asset.Child{ID: f.ID, Data: slices.Concat(out, f.Flags, f.Values)}
	}
	return children, nil
}

// Fields implements [asset.Value]. A frame shows the values that it gives each transform.
func (a *Anim) Fields() []asset.Field {
	fields := []asset.Field{{Key: "frames", Value: strconv.Itoa(len(a.Frames))}}
	var text []byte
	for i, f := range a.Frames {
		if i+1 < len(a.Frames) && a.Frames[i+1].ID == f.ID {
			continue // clients keep the later
		}
		text = fmt.Appendf(text[:0], "{base: %d", f.Base)
		values := packet.NewReader(f.Values)
		for transform, flags := range f.Flags {
			for axis, name := range "xyz" {
				if flags>>axis&1 != 0 {
					// A diff of two games makes millions of these, for which package fmt is too slow.
					text = strconv.AppendInt(append(text, ',', ' ', byte(name)), int64(transform), 10)
					text = strconv.AppendInt(append(text, ": "...), values.SignedSmart(), 10)
				}
			}
		}
		fields = append(fields, asset.Field{Key: fmt.Sprint("frames.", f.ID), Value: string(text) + "}"})
	}
	return fields
}

// Refs implements [asset.Value]. Each base comes once.
func (a *Anim) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		bases := make([]uint32, len(a.Frames))
		for i := range a.Frames {
			bases[i] = a.Frames[i].Base
		}
		moves := asset.YieldDistinct(yield, "base", "base", bases)
		for i := 0; moves != nil && i < len(a.Frames); i++ {
			if base, moved := moves[a.Frames[i].Base]; moved {
				a.Frames[i].Base = base
			}
		}
	}
}

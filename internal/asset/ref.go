package asset

import (
	"fmt"
	"slices"
	"strconv"

	"cachetool/internal/base/fault"
)

// A Ref is a reference from one asset to another.
type Ref struct {
	// Kind is the name of the target's table: "model", "obj".
	Kind string
	ID   uint32
	// Child is a child of the target, such as a frame of an anim, if HasChild is set.
	Child    uint32
	HasChild bool
	// Unsure is set for a number that may only look like a reference, such as a constant in a script.
	Unsure bool
	// Label is written after the id for people to read. It changes no byte.
	Label string
	// Line is where the reference stands in the main part, if the value was parsed.
	Line int
}

// FrameOf and the name of a sprite are the Kind of a reference whose ID is a frame of that sprite, which clients load by name.
const FrameOf = "sprite/"

// ParamValue is the Kind of a number that is the value of a param, whose id is in Child. What it refers to, if anything,
// only that param knows. An index and a source look it up.
const ParamValue = "param value"

// A Param is a [Value] that gives a type to numbers in other assets.
type Param interface {
	// ValueKind returns the kind that those numbers refer to, or "".
	ValueKind() string
}

// ValueKind returns that of a [Param], or else "". value may be nil.
func ValueKind(value Value) string {
	if param, ok := value.(Param); ok {
		return param.ValueKind()
	}
	return ""
}

// String returns the reference as it is written in an editable form: 27612, or 27612-lava_whip.
func (r Ref) String() string {
	id := strconv.FormatUint(uint64(r.ID), 10)
	if r.Label == "" {
		return id
	}
	return id + "-" + r.Label
}

// A Labeler returns the label of an asset, or "".
type Labeler func(kind string, id uint32) string

// YieldDistinct yields a reference to each of ids once, in ascending order, and returns the ids that yield has changed.
// Whoever applies those together lets two assets swap their ids. It sorts ids in place.
func YieldDistinct(yield func(string, *Ref) bool, field, kind string, ids []uint32) (moves map[uint32]uint32) {
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		ref := Ref{Kind: kind, ID: id}
		more := yield(field, &ref)
		if ref.ID != id {
			if moves == nil {
				moves = map[uint32]uint32{}
			}
			moves[id] = ref.ID
		}
		if !more {
			break
		}
	}
	return moves
}

// BareLabel returns the fault for a reference that is a label with no id. It has no Code, as the bytes are not defined.
// Its Value is KIND/LABEL, so that whoever knows the labels can put the id in the hint.
func BareLabel(line int, field, kind, label string) *fault.Fault {
	label = fmt.Sprintf("%.60s", label)
	f := fault.At("", line, "%s is the label %q, with no id", field, label).
		WithHint("put the id first, as in 12-%s; cachetool ls SOURCE %s/%[1]s shows it", label, kind)
	f.Field, f.Value = field, kind+"/"+label
	return f
}

// A variant is an item that stands for another, such as a note or a placeholder. It has the fields <stem>_template
// and <stem>_link, and the client loads both targets as it loads the variant. The other item has only the link, back to it.
const (
	LinkSuffix     = "_link"
	TemplateSuffix = "_template"
)

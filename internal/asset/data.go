package asset

import (
	"bytes"
	"encoding/json"
	"iter"
)

// A Texter is a [Value] that holds text which people search for.
type Texter interface {
	// Texts yields each text that is not empty, by field.
	Texts() iter.Seq2[string, string]
}

// A Targeter is a [Kind] whose assets refer only to certain kinds, so that a search for the users of any other can skip them.
type Targeter interface {
	Targets() []string
}

// An Exporter is a [Value] that knows the types of its fields, and which of a repeated one the game uses.
type Exporter interface {
	Export() Object
}

// An Object is a JSON object that keeps its order.
type Object []Member

// A Member is a key of an [Object], and any value that JSON can hold.
type Member struct {
	Key   string
	Value any
}

// With returns o and then more. A key of more that o has already gets an underscore at its end.
func (o Object) With(more ...Member) Object {
	taken := make(map[string]bool, len(o))
	for _, m := range o {
		taken[m.Key] = true
	}
	for _, m := range more {
		for taken[m.Key] {
			m.Key += "_"
		}
		o, taken[m.Key] = append(o, m), true
	}
	return o
}

// MarshalJSON implements [json.Marshaler].
func (o Object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false) // the game's text is full of tags
	for i, m := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		_ = encoder.Encode(m.Key)
		out.WriteByte(':')
		if err := encoder.Encode(m.Value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

package source

import (
	"iter"

	"cachetool/internal/asset"
)

// Refs is [asset.Value.Refs], with each [asset.ParamValue] given its kind by the source's params, or else left out.
func (s *Source) Refs(value asset.Value) iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		for field, ref := range value.Refs() {
			if ref.Kind == asset.ParamValue {
				ref.Kind, ref.Child = s.valueKind(ref.Child), 0
			}
			if ref.Kind != "" && !yield(field, ref) {
				return
			}
		}
	}
}

func (s *Source) valueKind(param uint32) string {
	kind, _ := s.params.get(param, func() (string, error) {
		value, err := s.Load("param", param)
		return asset.ValueKind(value), err
	})
	return kind
}

package iface

import (
	"iter"

	"cachetool/internal/asset"
)

// Texts implements [asset.Texter].
func (v *Interface) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range v.Components {
			if c := &v.Components[i]; !c.Texts(c.key(), yield) {
				return
			}
		}
	}
}

// Export implements [asset.Exporter].
func (v *Interface) Export() asset.Object {
	components := make([]asset.Object, len(v.Components))
	for i := range v.Components {
		components[i] = asset.Object{{Key: "id", Value: v.Components[i].ID}}.With(v.Components[i].Export()...)
	}
	return asset.Object{{Key: "components", Value: components}}
}

// Package record reads assets whose whole child is one type of the table language: fonts, textures, synths.
package record

import (
	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/yamldoc"
)

// Family reads tables of kind record. Its values are of type [*shape.Document].
var Family = &asset.Family{
	Name:         "record",
	Extensions:   []string{shape.Ext},
	Keys:         []string{"label", shape.TypesKey, "type"},
	KeepComments: shape.KeepComments,
	New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
		l := shape.NewLoader(r, table)
		return l.Kind(l.Type(table.Keys["type"]), table.Keys["label"])
	},
}

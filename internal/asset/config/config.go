// Package config reads configs: runs of opcodes, ended by a zero, whose types a table gives.
package config

import (
	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/yamldoc"
)

// Family reads tables of kind config. Its values are of type [*shape.Document].
var Family = &asset.Family{
	Name:         "config",
	Extensions:   []string{shape.Ext},
	Keys:         []string{"label", shape.TypesKey, "opcodes", "other_builds"},
	KeepComments: shape.KeepComments,
	New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
		l := shape.NewLoader(r, table)
		return l.Kind(l.Opcodes(table.Keys["opcodes"], table.Keys["other_builds"]), table.Keys["label"])
	},
}

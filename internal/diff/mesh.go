package diff

import (
	"fmt"

	"cachetool/internal/asset/model"
)

// compareMeshes counts the vertices and faces that were edited in place, which a model's fields need not show.
func compareMeshes(old, new *model.Model) (fields []Field) {
	for _, f := range [...]Field{countEdits("changed_vertices", old.Vertices, new.Vertices), countEdits("changed_faces", old.Faces, new.Faces)} {
		if f.Key != "" {
			fields = append(fields, f)
		}
	}
	return fields
}

// countEdits gives no field for lists of different lengths, whose items cannot be paired.
func countEdits[T comparable](key string, old, new []T) Field {
	edits := 0
	for i := 0; i < len(old) && len(old) == len(new); i++ {
		if old[i] != new[i] {
			edits++
		}
	}
	if edits == 0 {
		return Field{}
	}
	return Field{Key: key, Old: "0", New: fmt.Sprint(edits), NewNote: fmt.Sprint("of ", len(new))}
}

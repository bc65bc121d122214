package gltf

import "cachetool/internal/mesh"

// A transform is where the X, Y and Z axes go, and then the origin.
type transform [4]mesh.Vec

var identity = transform{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func fromMatrix(m [16]float64) (t transform) {
	for i := range t {
		t[i] = mesh.Vec(m[4*i:])
	}
	return t
}

func (n node) transform() transform {
	if n.Matrix != nil {
		return fromMatrix(*n.Matrix)
	}
	t := identity
	for i := range 3 {
		if n.Scale != nil {
			t[i] = t[i].Times(n.Scale[i])
		}
		if n.Rotation != nil {
			axis := mesh.Vec(n.Rotation[:])
			twice := axis.Cross(t[i]).Times(2)
			t[i] = t[i].Add(twice.Times(n.Rotation[3])).Add(axis.Cross(twice))
		}
	}
	if n.Translation != nil {
		t[3] = *n.Translation
	}
	return t
}

func (t transform) turn(v mesh.Vec) mesh.Vec {
	return t[0].Times(v[0]).Add(t[1].Times(v[1])).Add(t[2].Times(v[2]))
}

func (t transform) move(v mesh.Vec) mesh.Vec { return t.turn(v).Add(t[3]) }

// after returns the transform that applies first, and then t.
func (t transform) after(first transform) transform {
	return transform{t.turn(first[0]), t.turn(first[1]), t.turn(first[2]), t.move(first[3])}
}

func (t transform) mirrors() bool { return t[0].Cross(t[1]).Dot(t[2]) < 0 }

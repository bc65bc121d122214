package wavefront

import (
	"path"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/mesh"
)

// named returns the material with a name, which is Blender's grey until an MTL file says otherwise.
func (r *reader) named(name string) *mesh.Material {
	if r.materials[name] == nil {
		r.materials[name] = &mesh.Material{Name: name, Color: mesh.Color{0.8, 0.8, 0.8, 1}}
	}
	return r.materials[name]
}

func (r *reader) readMaterials(name string) error {
	file, err := r.open(name)
	if err != nil {
		r.mesh.Note("dropped the materials: %s", fault.Split(err)[0].Problem)
		return nil
	}
	m := &mesh.Material{}
	for s := range statements(file) {
		switch s.word {
		case "newmtl":
			m = r.named(s.rest)
			if r.defined[m] = true; len(r.materials) > maxItems {
				return nil // the next statement says so
			}
		case "Kd":
			var n int
			if n, err = s.numbers(1, m.Color[:3]); n == 1 {
				m.Color[1], m.Color[2] = m.Color[0], m.Color[0]
			}
		case "d":
			_, err = s.numbers(1, m.Color[3:])
		case "map_Kd":
			m.Image = r.image(s.rest)
		}
		if err != nil {
			return s.place(name, err)
		}
	}
	return nil
}

func (r *reader) image(name string) *mesh.Image {
	if strings.HasPrefix(name, "-") {
		r.mesh.Note("dropped the options of images; apply them to the UVs")
		name = name[strings.LastIndexAny(name, " \t")+1:]
	}
	// Editors often write the whole path that an image had on the artist's machine.
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) || strings.Contains(name, ":") {
		name = path.Base(name)
	}
	if r.images[name] == nil {
		r.images[name] = &mesh.Image{Name: name, Read: func() ([]byte, error) { return r.open(name) }}
	}
	return r.images[name]
}

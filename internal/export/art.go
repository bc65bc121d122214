package export

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/mesh"
	"cachetool/internal/mesh/gltf"
	"cachetool/internal/mesh/wavefront"
	"cachetool/internal/render"
)

func writePicture(r request) ([]file, error) {
	picture, err := r.renderer.Draw(r.assets[0].Kind, r.assets[0].ID)
	if errors.Is(err, render.ErrNoPicture) {
		return nil, nothing{fault.New("%v", err)}
	} else if err != nil {
		return nil, err
	}
	r.warnOmitted(picture.Omitted...)
	return one(render.PNG(picture.Image)), nil
}

func (r request) warnOmitted(omitted ...string) {
	for _, what := range omitted {
		r.warnings.Add(fault.At(r.what, 0, "left out: %s", what))
	}
}

func writeGLTF(binary bool) func(request) ([]file, error) {
	return func(r request) ([]file, error) {
		m, err := r.mesh()
		if err != nil {
			return nil, err
		}
		data, err := gltf.Write(m, r.stem, binary)
		return one(data), err
	}
}

func writeOBJ(r request) ([]file, error) {
	m, err := r.mesh()
	if err != nil {
		return nil, err
	}
	data, beside, err := wavefront.Write(m, r.stem)
	files := one(data)
	for _, name := range slices.Sorted(maps.Keys(beside)) {
		files = append(files, file{name: name, data: beside[name]})
	}
	return files, err
}

// mesh returns the request's asset, assembled.
func (r request) mesh() (*mesh.Mesh, error) {
	assembled, omitted, err := r.renderer.Assemble(r.assets[0].Kind, r.assets[0].ID)
	if errors.Is(err, render.ErrNoPicture) {
		return nil, nothing{fault.New("%s has no model", r.what).WithHint("export one that names a model")}
	} else if err != nil {
		return nil, err
	}
	textures := map[int32]mesh.Texture{}
	for _, f := range assembled.Faces {
		if _, seen := textures[f.Texture]; !seen && f.Texture >= 0 {
			textures[f.Texture] = r.texture(uint32(f.Texture))
		}
	}
	m := mesh.FromModel(assembled, textures)
	r.warnOmitted(append(omitted, m.Notes...)...)
	return m, nil
}

func (r request) texture(id uint32) (look mesh.Texture) {
	texture, err := r.renderer.Texture(id)
	if err != nil {
		r.warnOmitted(err.Error())
	} else if pixels := texture.Image(); pixels != nil {
		data := render.PNG(pixels)
		look.Image = &mesh.Image{Name: fmt.Sprint("texture", id), Read: func() ([]byte, error) { return data, nil }}
	} else if !texture.Detail {
		look.Color = &texture.Average
	}
	return look
}

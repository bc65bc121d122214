// Package wavefront reads and writes meshes as OBJ files, with their materials in MTL files.
//
// It follows Blender: the colours of materials are linear, and those of vertices are sRGB.
package wavefront

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"cachetool/internal/mesh"
)

// vertexComment stands before a vertex and gives its number and group, for which OBJ has no place.
const vertexComment = "# vertex %d group %d"

// notInName is true of what cannot stand in a name, as OBJ has no quoting: a space ends it, # starts a comment and \ joins lines.
func notInName(r rune) bool {
	return r == '#' || r == '\\' || unicode.IsSpace(r) || !unicode.IsPrint(r)
}

// Write returns the .obj file, and by name the files that go beside it, which all start with stem.
func Write(m *mesh.Mesh, stem string) (obj []byte, beside map[string][]byte, err error) {
	stem = cmp.Or(strings.Join(strings.FieldsFunc(stem, notInName), "_"), "model")
	obj, beside = fmt.Appendf(nil, "mtllib %s.mtl\no %[1]s\n", stem), map[string][]byte{}
	var faces, mtl []byte
	// Each of v, vt and vn is written once, and counted from 1.
	indexes, counts := map[any]int{}, map[string]int{}
	index := func(key any, word string, write func() []byte) int {
		if indexes[key] == 0 {
			counts[word]++
			indexes[key], obj = counts[word], write()
		}
		return indexes[key]
	}
	var last *mesh.Material
	names := map[*mesh.Material]string{}
	for _, t := range m.Triangles {
		if t.Material != last {
			last = t.Material
			if names[last] == "" {
				name := strings.ReplaceAll(last.Name, " ", "_")
				if counts[name]++; counts[name] > 1 { // materials can differ in alpha alone
					name += fmt.Sprintf(".%03d", counts[name]-1)
				}
				names[last] = name
				mtl = fmt.Appendf(mtl, "newmtl %s\nKd %.6f %.6f %.6f\nKs 0 0 0\nd %.6f\n", name, last.Color[0], last.Color[1], last.Color[2], last.Color[3])
				if last.Image != nil {
					file := stem + "-" + last.Image.Name + ".png"
					if beside[file], err = last.Image.Read(); err != nil {
						return nil, nil, err
					}
					mtl = fmt.Appendf(mtl, "map_Kd %s\n", file)
				}
			}
			faces = fmt.Appendf(faces, "usemtl %s\n", names[last])
		}
		faces = append(faces, 'f')
		for _, c := range t.Corners {
			v := index(mesh.Corner{Position: c.Position, Number: c.Number}, "v", func() []byte {
				if c.Number != 0 {
					obj = fmt.Appendf(obj, vertexComment+"\n", c.Number, c.Group)
				}
				return fmt.Appendf(obj, "v %.6f %.6f %.6f\n", c.Position[0], c.Position[1], c.Position[2])
			})
			vt := index(c.UV, "vt", func() []byte { return fmt.Appendf(obj, "vt %.6f %.6f\n", c.UV[0], 1-c.UV[1]) })
			vn := index(c.Normal, "vn", func() []byte { return fmt.Appendf(obj, "vn %.4f %.4f %.4f\n", c.Normal[0], c.Normal[1], c.Normal[2]) })
			faces = fmt.Appendf(faces, " %d/%d/%d", v, vt, vn)
		}
		faces = append(faces, '\n')
	}
	beside[stem+".mtl"] = mtl
	return append(obj, faces...), beside, nil
}

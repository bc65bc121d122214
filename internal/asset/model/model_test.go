package model

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var (
	first  = assettest.Codec(Family, "formats: [classic, mapped]\nwide_mappings: true\nmax_faces: 4096\n")
	latest = assettest.Codec(Family, "formats: [classic, mapped, classic_skeletal, mapped_skeletal]\nwide_mappings: true\n")
	rs2    = assettest.Codec(Family, "formats: [classic, mapped, versioned]\n")
)

// A triangle with texture 9, and then one of colour 0x1234 that shares an edge with it.
const classicBytes = "00 01 06 01" + "01 02" + "02 01" + "40 41 41 41" + "0009 1234" + "0000 0001 0002" + "4a 36" + "3b" + "c0c8" +
	"0004 0002 01 01 05 00 00 00 0002 0001 0002 0004"

func read(codec *asset.Codec, data []byte) *Stored {
	return must.Get(codec.Decode(asset.One(data))).(*Stored)
}

func TestClassic(t *testing.T) {
	want := Model{
		Vertices: []Vertex{{}, {X: 10}, {X: 10, Y: -5, Z: 200}, {Y: -5, Z: 200}},
		Faces: []Face{
			{Corners: [3]uint16{0, 1, 2}, Color: 127, Texture: 9, Priority: 5},
			{Corners: [3]uint16{0, 2, 3}, Color: 0x1234, Texture: None, Mapping: None, Shading: 1, Priority: 5},
		},
		Mappings: []Mapping{{Points: [3]uint16{0, 1, 2}}},
	}
	s := read(first, assettest.Hex(classicBytes))
	if diff := cmp.Diff(want, *s.Model()); diff != "" {
		t.Error(diff)
	}
	for _, field := range []asset.Field{{Key: "bounds.y", Value: "[-5, 0]"}, {Key: "colors.4660", Value: "{faces: 1}", Note: "rgb(162, 94, 45)"}, {Key: "textures.9", Value: "{faces: 1}"}} {
		if !slices.Contains(s.Fields(), field) {
			t.Errorf("%v lacks %v", s.Fields(), field)
		}
	}
}

func TestRenumberingChangesOnlyTheTexture(t *testing.T) {
	classic := assettest.Hex(classicBytes)
	mapped, _, _ := first.Kind.(*Client).Encode(read(first, classic).Model())
	for _, data := range [][]byte{classic, mapped} {
		renumber := func(data []byte, id uint32) []byte {
			s := read(first, data)
			for _, ref := range s.Refs() {
				ref.ID = id
			}
			return must.Get(s.Encode())[0].Data
		}
		moved := renumber(data, 300)
		if got := read(first, moved).Model().Faces[0].Texture; got != 300 || !bytes.Equal(renumber(moved, 9), data) {
			t.Errorf("%x became %x, with texture %d", data, moved, got)
		}
	}
}

func TestWhatIsNoModel(t *testing.T) {
	whole := assettest.Hex(classicBytes)
	for _, data := range [][]byte{nil, whole[:len(whole)-3], whole[5:], []byte("some text where a model belongs\n"), bytes.Repeat([]byte{0xff}, 99)} {
		if _, err := first.Decode(asset.One(data)); err == nil {
			t.Errorf("%q decodes", data)
		}
	}
}

func TestDamagedFacesAreNamed(t *testing.T) {
	for _, c := range []struct{ sound, damaged, want string }{
		{"01 0202", "01 0502", "face 1 is of the unknown type 5"},
		{"40 41 41 41", "40 41 41 42", "not among the 4 vertices"},
		{"40 41 41 41", "40 3f 42 41", "not among the 4 vertices"},
		{"02 0140", "06 0140", "a face has mapping 1 of 1"},
	} {
		_, err := first.Decode(asset.One(assettest.Hex(strings.Replace(classicBytes, c.sound, c.damaged, 1))))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %s", c.damaged, err, c.want)
		}
	}
}

func randomModel(random *rand.Rand) Model {
	m := Model{HasVertexGroups: true, HasFaceGroups: true, HasPriorities: true, Mappings: make([]Mapping, 1+random.IntN(4))}
	small := func() uint8 { return uint8(random.IntN(4)) }
	for range 4 + random.IntN(9) {
		m.Vertices = append(m.Vertices, Vertex{4 * random.Int32N(900), -4 * random.Int32N(9), 4 * random.Int32N(40), small()})
	}
	for i := range m.Mappings {
		if p := Projection(small()); p != Planar {
			m.Mappings[i] = Mapping{p, [3]uint16{1, 2, 3}, [3]int32{4, 5, 6}, -7, 8, [3]int32{-9}}
		}
	}
	for range 1 + random.IntN(20) {
		f := Face{[3]uint16{uint16(small()), uint16(small()), uint16(small())}, uint16(random.Uint32()), None, None, small(), small(), small(), small(), 0}
		if small() == 0 {
			f.Texture, f.Mapping = random.Int32N(99), int16(random.IntN(2)-1)
		}
		m.Faces = append(m.Faces, f)
	}
	return m
}

func TestEachClientGetsWhatItReads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		for codec, format := range []struct {
			*asset.Codec
			Format
		}{{first, Mapped}, {latest, MappedSkeletal}, {rs2, Versioned}} {
			m := randomModel(random)
			switch m.Format = format.Format; m.Format {
			case MappedSkeletal:
				m.Bones, m.Faces[0].DepthBias = make([][]Weight, len(m.Vertices)), 3
				m.Bones[1] = []Weight{{1, 200}, {2, 55}}
			case Versioned:
				m.Version = uint8(13 + random.IntN(3))
			}
			data, dropped, err := format.Kind.(*Client).Encode(&m)
			if diff := cmp.Diff(m, *read(format.Codec, must.Get(data, err)).Model()); diff != "" || dropped != nil {
				t.Fatal(codec, dropped, diff)
			}
			if codec == 0 {
				continue
			}
			older, dropped, _ := first.Kind.(*Client).Encode(&m)
			if s := read(first, older); s.Check() != nil || dropped == nil || s.Model().Vertices[1].X != m.Vertices[1].X*128/m.TileSize() {
				t.Fatalf("for the first build: %v, without %v", s.Model(), dropped)
			}
			if format.Format == MappedSkeletal && read(first, data).Check()[0].Code != "model-format" {
				t.Fatal("the first build takes a later format")
			}
		}
	}
}

func TestLimits(t *testing.T) {
	large := Model{Vertices: make([]Vertex, 4097)}
	data, _, _ := latest.Kind.(*Client).Encode(&large)
	if faults := read(first, data).Check(); len(faults) != 1 || faults[0].Code != "model-too-large" {
		t.Error(faults)
	}
	for _, m := range []Model{large, {Vertices: []Vertex{{X: 20000}}}, {Mappings: make([]Mapping, 256)}} {
		if _, _, err := first.Kind.(*Client).Encode(&m); err == nil {
			t.Errorf("a model of %d vertices was written", len(m.Vertices))
		}
	}
}

func TestRealModels(t *testing.T) {
	check := func(name string, codec *asset.Codec, models func(each func([]byte))) {
		formats, failed, textures := map[Format]int{}, 0, 0
		models(func(data []byte) {
			value, err := codec.Decode(asset.One(data))
			if err != nil {
				failed++
				return
			}
			m := *value.(*Stored).Model()
			formats[m.Format]++
			for range value.Refs() {
				textures++
			}
			written, _, err := codec.Kind.(*Client).Encode(&m)
			again := *read(codec, must.Get(written, err)).Model()
			if !slices.Equal(m.Vertices, again.Vertices) || !slices.Equal(m.Faces, again.Faces) || !slices.Equal(m.Mappings, again.Mappings) {
				t.Fatalf("%s: %x changes when it is written again", name, data)
			}
		})
		t.Logf("%s: %v, %d unread, %d references", name, formats, failed, textures)
		if failed > 0 || len(formats) == 0 || name == "osrs-1" && textures != 1689 {
			t.Errorf("%s: %d models were not read, and the rest have %d references", name, failed, textures)
		}
	}
	for cache, codec := range map[string]*asset.Codec{"osrs-1": latest, "rs2-530": rs2} {
		check(cache, codec, func(each func([]byte)) {
			for _, children := range assettest.Files(t, cache, 7) {
				each(children[0].Data)
			}
		})
	}
	for _, archive := range []string{"osrs-225.tar.xz", "custom.tar.xz"} {
		check(archive, latest, func(each func([]byte)) {
			for _, data := range assettest.Loose(t, archive, "models") {
				each(data)
			}
		})
	}
}

func FuzzModel(f *testing.F) {
	f.Add(assettest.Hex(classicBytes))
	m := randomModel(rand.New(rand.NewPCG(3, 4)))
	mapped, _, _ := rs2.Kind.(*Client).Encode(&m)
	f.Add(mapped)
	f.Fuzz(func(t *testing.T, data []byte) {
		assettest.CheckBytes(t, rs2, asset.One(data))
		if value, err := rs2.Decode(asset.One(data)); err == nil && !bytes.Equal(must.Get(value.Encode())[0].Data, data) {
			t.Fatal("the bytes changed")
		}
	})
}

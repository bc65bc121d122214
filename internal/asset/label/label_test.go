package label

import (
	"iter"
	"maps"
	"math/rand/v2"
	"testing"

	"cachetool/internal/asset"
)

type fake struct {
	asset.Value
	kind string
	id   uint32
	name string
	refs map[string]*asset.Ref
	want string
}

func (f fake) Name() string { return f.name }

func (f fake) Refs() iter.Seq2[string, *asset.Ref] { return maps.All(f.refs) }

func TestNames(t *testing.T) {
	type refs = map[string]*asset.Ref
	obj := func(id uint32) *asset.Ref { return &asset.Ref{Kind: "obj", ID: id} }
	model := func(id uint32) *asset.Ref { return &asset.Ref{Kind: "model", ID: id} }
	assets := []fake{
		{kind: "obj", id: 1, name: "Whip", refs: refs{"model": model(1), "male_model": model(1), "male_head": model(2), "note_link": obj(2)}, want: "Whip"},
		{kind: "obj", id: 2, refs: refs{"note_link": obj(1), "note_template": obj(3)}, want: "cert_Whip"},
		{kind: "obj", id: 3, refs: refs{"model": model(3), "note_link": obj(1)}},
		{kind: "obj", id: 4, refs: refs{"note_link": obj(4), "note_template": obj(4)}},
		{kind: "obj", id: 5, refs: refs{"placeholder_link": obj(6), "placeholder_template": obj(3)}, want: "placeholder_mine"},
		{kind: "obj", id: 6, name: "Lamp", refs: refs{"model": model(6), "male_model": model(404)}, want: "mine"},
		{kind: "npc", id: 1, name: "Man", refs: refs{"models[0]": model(2)}, want: "man_2"},
		{kind: "model", id: 1, want: "Whip"},
		{kind: "model", id: 2},
		{kind: "model", id: 3},
		{kind: "model", id: 6},
		{kind: "dbtable", id: 0, want: "quest"},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		var s Set
		s.Fix("obj", 6, "mine")
		s.Fix("model", 6, "")
		s.AddNames(1, []asset.Child{{ID: 1, Data: []byte("man_2")}})
		s.AddNames(10, []asset.Child{{Data: []byte("\x01quest\x00\x01id\x00\x00")}})
		for _, i := range random.Perm(len(assets)) {
			s.Add(assets[i].kind, assets[i].id, assets[i])
		}
		for _, a := range append(assets, fake{kind: "model", id: 404}) {
			if got := s.Name(a.kind, a.id); got != a.want {
				t.Fatalf("%s/%d is %q, want %q", a.kind, a.id, got, a.want)
			}
		}
	}
}

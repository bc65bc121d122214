package source_test

import (
	"path/filepath"
	"strings"
	"testing"

	"cachetool/internal/base/parallel"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/source"
	"cachetool/pack"
)

func open(t *testing.T, name string) *source.Source {
	s := must.Get(source.Open(t.Context(), name, source.Options{BuildCache: "off"}))
	t.Cleanup(s.Close)
	return s
}

func TestAssetsAreFoundByEveryName(t *testing.T) {
	tree, cache := testfile.Example(t), t.TempDir()
	must.Get(pack.Run(t.Context(), tree, cache, pack.Options{BuildCache: "off"}))
	for name, path := range map[string]string{tree: filepath.Join(tree, "2-config", "10-obj", "5-lamp_oil.yaml"), cache: ""} {
		s := open(t, name)
		for _, word := range []string{"obj/5", "obj/lamp_oil", "OBJ/5-old_label", "2/10/5", "config/10/Lamp oil"} {
			a := must.Get(s.Resolve(word))[0]
			if a.Kind != "obj" || a.ID != 5 || a.Path() != path || must.Get(a.Value()).Name() != "Lamp oil" || len(must.Get(a.Children())[0].Data) != 50 {
				t.Errorf("%s in %s: %+v at %q", word, name, a, a.Path())
			}
		}
		for _, word := range []string{"obj", "2/10", "binary/0", "obj/4", "obj/5/0"} {
			if found, err := s.Resolve(word); err == nil {
				t.Errorf("%s in %s: %+v", word, name, found)
			}
		}
		if value, err := s.Load("obj", 4); value != nil || err != nil {
			t.Errorf("obj/4 in %s: %v, %v", name, value, err)
		}
	}
	if _, err := open(t, cache).Load("locations", 50<<8|50); err == nil || !strings.Contains(err.Error(), "locked") {
		t.Errorf("a locked square: %v", err)
	}
}

func TestEveryItemOfRS2LoadsByItsID(t *testing.T) {
	s := open(t, corpus.Path(t, "rs2-530"))
	items := must.Get(s.Assets("obj"))
	must.Do(parallel.ForEach(t.Context(), len(items), func(i int) error {
		_, err := s.Load("obj", items[i].ID)
		return err
	}))
	if whip := must.Get(s.Load("obj", 4151)); len(items) != 14633 || whip.Name() != "Abyssal whip" {
		t.Errorf("%d items, and 4151 is %q", len(items), whip.Name())
	}
}

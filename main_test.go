package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the product's folders from the top down. An entry stands for all the packages beneath it.
var layers = [][]string{
	{"cachetool", "cli"},
	{"pack", "unpack", "diff", "edit", "export", "inspect", "verify", "net", "release"},
	{"merge", "source", "render"},
	{"tree/build"},
	{"layout", "check"},
	{"index", "game", "mesh"},
	{"asset", "store", "keyring", "names", "tree"},
	{"js5"},
	{"base", "hashing", "xtea"},
}

// layerOf returns the index of a package's layer, or -1.
func layerOf(importPath string) int {
	name := strings.TrimPrefix(strings.TrimPrefix(importPath, "cachetool/"), "internal/")
	return slices.IndexFunc(layers, func(folders []string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
	})
}

func TestImportsPointDown(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "-f", "{{if .Module}}{{if .Module.Main}}{{.ImportPath}}{{range .Imports}} {{.}}{{end}}{{end}}{{end}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "cachetool/") && layerOf(imported) < layerOf(paths[0]) {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}

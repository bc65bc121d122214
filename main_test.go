package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestImportsPointDown holds the product to the table of layers in docs/architecture.md.
func TestImportsPointDown(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Entry |")
	table, _, _ = strings.Cut(table, "\n\n")
	depths := map[string]int{}
	for depth, row := range strings.Split(table, "\n") {
		for _, name := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(row, -1) {
			depths[name[1]] = depth
		}
	}
	depthOf := func(path string) int {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "cachetool/"), "internal/"), "/")
		depth, listed := depths[name]
		if !listed && path != "cachetool" {
			t.Errorf("%s is in no layer", path)
		}
		return depth
	}
	listing, err := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}}{{range .Imports}} {{.}}{{end}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "cachetool/") && depthOf(imported) < depthOf(paths[0]) {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}

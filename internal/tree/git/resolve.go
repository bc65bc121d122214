package git

import (
	"context"
	"path/filepath"
	"strings"

	"cachetool/internal/base/fault"
)

// resolve returns the id of the tree that REV:PATH names.
func resolve(ctx context.Context, spec string) (string, error) {
	revision, path := splitSpec(spec)
	if revision == "" || strings.ContainsAny(spec, "\r\n\x00") {
		return "", fault.New("not a folder in git").WithHint("write REV:PATH, such as HEAD:cachesrc")
	}
	top, kind, err := describe(ctx, revision+"^{tree}")
	if err != nil {
		return "", err
	}
	if kind != "tree" {
		return "", fault.New("git does not know the revision %q", revision).
			WithHint("check its spelling, or fetch it: a CI checkout often has one commit and no other branches")
	}
	path = filepath.ToSlash(path)
	if path == "." || path == ".." {
		path += "/"
	}
	id, kind, err := describe(ctx, top+":"+path)
	if err == nil && kind == "" {
		// Git counts from the top of the repository, and people from where they are. A bare one has no such place.
		id, kind, _ = describe(ctx, top+":./"+path)
	}
	switch {
	case err != nil:
		return "", err
	case kind == "":
		return "", fault.New("revision %q has no folder %q", revision, path).
			WithHint("check the path, and that it was committed; for a submodule, run this inside it")
	case kind != "tree":
		return "", fault.New("%q is not a folder in revision %q", path, revision).WithHint("give the folder that holds cache.yaml")
	}
	return id, nil
}

// splitSpec cuts at the first colon outside braces, which may hold a time, as in main@{10:30}.
func splitSpec(spec string) (revision, path string) {
	depth := 0
	for i, r := range spec {
		switch {
		case r == '{':
			depth++
		case r == '}' && depth > 0:
			depth--
		case r == ':' && depth == 0:
			return spec[:i], spec[i+1:]
		}
	}
	return "", ""
}

// describe returns the id and type of an object, or neither if there is none by that name.
func describe(ctx context.Context, name string) (id, kind string, err error) {
	answer, err := output(ctx, "", name+"\n", "cat-file", "--batch-check", "--follow-symlinks")
	line, _, _ := strings.Cut(answer, "\n")
	found := parseHeader(line)
	return found.id, found.kind, err
}

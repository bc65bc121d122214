// Package merge joins two edits of a tree's text file by what its lines mean. Start at [Merge].
//
// Each form is read as a list of items, such as the keys of a config or the objects of a square, and items.go merges
// any such list. Where it is unsure whether two changes fit together, they conflict.
package merge

import (
	"bytes"
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"cachetool/internal/base/lines"
	"cachetool/layout"
)

// Versions are a file as it was, and as each side has made it.
type Versions struct{ Base, Ours, Theirs []byte }

// A Result is a merged file.
type Result struct {
	Text []byte
	// Conflicts counts the pairs of markers in Text.
	Conflicts int
	// Binary is set if the file is not text, and both sides changed it. Text is then ours.
	Binary bool
}

// Clean reports whether Text holds the changes of both sides, and needs no more work.
func (r Result) Clean() bool { return r.Conflicts == 0 && !r.Binary }

// Merge merges the file at name, whose extension and folder tell its form. What it cannot read, it merges by line.
// Markers are markerSize long, or as long as git's if that is 0.
func Merge(name string, v Versions, markerSize int) Result {
	return v.merge(markerSize, func(t texts) pieces {
		if merged, ok := byMeaning(strings.ToLower(filepath.ToSlash(name)), t); ok {
			return merged
		}
		return byLine(t)
	})
}

// Conflict puts markers around the part in which ours and theirs differ.
func Conflict(v Versions) Result { return v.merge(0, conflict) }

// Understands reports whether files with this extension are merged by meaning.
func Understands(ext string) bool { return ext == ".yaml" || byExtension[ext] != nil }

var byExtension = map[string]func(texts) (pieces, bool){
	".txt": squares.merge, ".ulocations": squares.merge, ".terrain": mergeTerrain, ".uterrain": mergeTerrain,
}

// Table brings the changes between base and theirs into our codec table. Where both changed a key, ours stays,
// as it does for the paths that keep accepts, such as "opcodes/249". If the text cannot be read, all of ours stays.
func Table(v Versions, keep func(path string) bool) []byte {
	t := v.texts()
	merged, ok := yamlMerger{table: true, keep: keep}.mapping(t)
	if text := merged.String(); ok && merged.clean() && text != t[ours] {
		return []byte(text)
	}
	return v.Ours
}

func byMeaning(name string, t texts) (pieces, bool) {
	switch file, ext := path.Base(name), path.Ext(name); {
	case file == layout.KnownFaultsName:
		return knownFaults.merge(t)
	case t[base] == "": // each side made the file, so they are two things in one place
		return nil, false
	case file == layout.SidecarName:
		return mergeSidecar(t)
	case ext == ".yaml":
		return yamlMerger{table: path.Base(path.Dir(name)) == layout.CodecsName}.mapping(t)
	case byExtension[ext] != nil:
		return byExtension[ext](t)
	}
	return nil, false
}

// The indexes of the three versions of anything.
const (
	base = iota
	ours
	theirs
)

// texts are in UTF-8, and each line ends in LF.
type texts = [3]string

// pick returns the version that has the changes of both sides, if one does.
func pick[T comparable](v [3]T) (T, bool) {
	if v[ours] == v[base] {
		return v[theirs], true
	}
	return v[ours], v[theirs] == v[base] || v[theirs] == v[ours]
}

// each applies f to all three versions.
func each[T, U any](v [3]T, f func(T) U) [3]U { return [3]U{f(v[base]), f(v[ours]), f(v[theirs])} }

const byteOrderMark = "\uFEFF"

func (v Versions) all() [3][]byte { return [3][]byte{v.Base, v.Ours, v.Theirs} }

func (v Versions) texts() texts {
	return each(v.all(), func(data []byte) string {
		text := strings.ReplaceAll(string(lines.UTF8(data)), lineEnd(data), "\n")
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		return text
	})
}

func lineEnd(data []byte) string {
	switch data = lines.UTF8(data); {
	case bytes.Contains(data, []byte("\r\n")):
		return "\r\n"
	case bytes.Contains(data, []byte("\r")) && !bytes.Contains(data, []byte("\n")):
		return "\r"
	}
	return "\n"
}

func (v Versions) merge(markerSize int, merge func(texts) pieces) Result {
	if text, ok := pick(each(v.all(), func(data []byte) string { return string(data) })); ok {
		return Result{Text: []byte(text)}
	}
	t := v.texts()
	if strings.Contains(t[base]+t[ours]+t[theirs], "\x00") {
		return Result{Text: v.Ours, Binary: true}
	}
	var merged pieces
	if text, ok := pick(t); ok {
		merged.add(text)
	} else {
		merged = merge(t)
	}
	text, conflicts := merged.render(cmp.Or(markerSize, 7))
	if marked, _ := pick(each(v.all(), func(data []byte) bool { return bytes.HasPrefix(data, []byte(byteOrderMark)) })); marked && conflicts == 0 {
		text = byteOrderMark + text
	}
	end, _ := pick(each(v.all(), lineEnd))
	return Result{Text: []byte(strings.ReplaceAll(text, "\n", end)), Conflicts: conflicts}
}

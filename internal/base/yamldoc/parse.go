// Package yamldoc reads the YAML that people edit by hand, with a line number and a hint for every fault.
//
// It works on yaml.Node: decoding a large mapping into a Go map takes quadratic time.
package yamldoc

import (
	"bytes"
	"errors"
	"io"

	"gopkg.in/yaml.v3"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
)

// A Node is a value in a document. Nil stands for an empty document.
type Node = yaml.Node

// The kinds of Node.
const (
	Scalar  = yaml.ScalarNode
	List    = yaml.SequenceNode
	Mapping = yaml.MappingNode
)

// Parse returns the value of the one document in text. Its faults have a line and no path.
func Parse(text []byte) (*Node, error) {
	text = lines.UTF8(text)
	if err := Conflict(text); err != nil {
		return nil, err
	}
	documents, err := decode(text)
	switch {
	case err != nil:
		return nil, syntaxFault(text, err)
	case len(documents) == 0:
		return nil, nil
	case len(documents) > 1:
		return nil, fault.At("", documents[1].Line, "a second YAML document starts here").WithHint("remove the --- line")
	}
	root := documents[0].Content[0]
	if err := refuseMarks(root); err != nil {
		return nil, err
	}
	return root, nil
}

func moveDown(n *Node, lines int) {
	n.Line += lines
	for _, child := range n.Content {
		moveDown(child, lines)
	}
}

// decode returns the documents that are not empty, up to the second.
func decode(text []byte) ([]*Node, error) {
	var documents []*Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for len(documents) < 2 {
		document := new(Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if !IsEmpty(document.Content[0]) {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

// Conflict returns a fault, with a line and no path, if git left a merge conflict in text.
func Conflict(text []byte) error {
	text = lines.UTF8(text)
	line := 0
	for row := range bytes.Lines(text) {
		line++
		if bytes.HasPrefix(row, []byte("<<<<<<<")) || bytes.HasPrefix(row, []byte(">>>>>>>")) {
			return fault.At("", line, "merge conflict marker").WithHint("resolve the conflict, and delete the <<<<<<<, ======= and >>>>>>> lines")
		}
	}
	return nil
}

func refuseMarks(root *Node) error {
	// A few aliases can stand for billions of values.
	if n := find(root, func(n *Node) bool { return n.Kind == yaml.AliasNode }); n != nil {
		return fault.At("", n.Line, "YAML aliases (*%s) are not allowed", shorten(n.Value)).WithHint("write the value out")
	}
	// An anchor or a tag swallows the first word of text that starts with & or !.
	if n := find(root, func(n *Node) bool { return n.Anchor != "" || n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str" }); n != nil {
		return fault.At("", n.Line, "YAML anchors (&) and tags (!) are not allowed").WithHint("put text that starts with & or ! in quotes")
	}
	return nil
}

func find(n *Node, matches func(*Node) bool) *Node {
	if matches(n) {
		return n
	}
	for _, child := range n.Content {
		if found := find(child, matches); found != nil {
			return found
		}
	}
	return nil
}

// IsEmpty reports whether nothing is written for a value.
func IsEmpty(n *Node) bool {
	return n == nil || n.Kind == yaml.ScalarNode && n.Style == 0 && n.Value == ""
}

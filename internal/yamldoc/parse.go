// Package yamldoc reads the YAML that people edit by hand, with a line number and a mend for every fault.
//
// It works on yaml.Node: decoding a large mapping into a Go map takes quadratic time.
package yamldoc

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"cachetool/internal/fault"
)

// A Node is a value in a document. Nil stands for an empty document.
type Node = yaml.Node

// Parse returns the value of the one document in text. Its faults have a line and no path.
func Parse(text []byte) (*Node, error) {
	document, err := parseDocument(text)
	if err != nil || len(document.Content) == 0 {
		return nil, err
	}
	root := document.Content[0]
	if alias := firstAlias(root); alias != nil {
		// A few aliases can stand for billions of values.
		return nil, fault.At("", alias.Line, "YAML aliases (*%s) are not allowed", alias.Value).Hint("write the value out")
	}
	return root, nil
}

var syntaxError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func parseDocument(text []byte) (*Node, error) {
	if err := Conflict(text); err != nil {
		return nil, err
	}
	var document, next Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&document)
	for err == nil {
		if err = decoder.Decode(&next); err == nil && !isNull(next.Content[0]) {
			return nil, fault.At("", next.Line, "a second YAML document starts here").Hint("remove the --- line")
		}
	}
	if errors.Is(err, io.EOF) {
		return &document, nil
	}
	parts := syntaxError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	mend := "check the indentation (spaces, not tabs), brackets and quotes on or just after this line"
	if strings.Contains(parts[2], "UTF-8") || strings.Contains(parts[2], "control characters") {
		mend = "save the file as UTF-8 text"
	}
	return nil, fault.At("", max(line, 1), "not valid YAML: %s", parts[2]).Hint("%s", mend)
}

// Conflict returns a fault, with a line and no path, if git left a merge conflict in text.
func Conflict(text []byte) error {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	line := 0
	for row := range bytes.Lines(text) {
		line++
		if bytes.HasPrefix(row, []byte("<<<<<<<")) || bytes.HasPrefix(row, []byte(">>>>>>>")) {
			return fault.At("", line, "merge conflict marker").Hint("resolve the conflict, and delete the <<<<<<<, ======= and >>>>>>> lines")
		}
	}
	return nil
}

func firstAlias(n *Node) *Node {
	if n.Kind == yaml.AliasNode {
		return n
	}
	for _, child := range n.Content {
		if alias := firstAlias(child); alias != nil {
			return alias
		}
	}
	return nil
}

func isNull(n *Node) bool {
	return n == nil || n.Kind == yaml.ScalarNode && n.Style == 0 && n.Value == ""
}

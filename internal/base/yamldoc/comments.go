package yamldoc

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cachetool/internal/base/lines"

	"gopkg.in/yaml.v3"
)

// KeepComments returns fresh with the comments of old, each by the key that it stood by.
// Where that key has gone, its comments move down to the next key that remains.
func KeepComments(old, fresh []byte) []byte {
	if !bytes.Contains(old, []byte("#")) {
		return fresh
	}
	// The library misplaces comments in text with CRLF line ends, and drops them where there is no value.
	old = bytes.ReplaceAll(lines.UTF8(old), []byte("\r\n"), []byte("\n"))
	from, err := decode(old)
	if err != nil {
		return fresh
	} else if len(from) == 0 {
		return slices.Concat(bytes.TrimRight(old, "\n"), []byte("\n"), fresh)
	}
	to, _ := decode(fresh)
	to = append(to, &Node{})
	lineOf := map[string]int{}
	walk(to[0], "", func(path string, n *Node) {
		if lineOf[path] == 0 && path != "" {
			lineOf[path] = n.Line
		}
	}, func(*Node) {})

	above, beside := map[int][]string{}, map[int]string{}
	var waiting []string
	wait := func(comments string) {
		for comment := range strings.Lines(comments) {
			if comment = strings.TrimSpace(comment); comment != "" {
				waiting = append(waiting, comment)
			}
		}
	}
	walk(from[0], "", func(path string, n *Node) {
		wait(n.HeadComment)
		line := lineOf[path]
		if line == 0 {
			wait(n.LineComment)
			return
		}
		above[line], waiting = append(above[line], waiting...), nil
		if n.LineComment != "" {
			beside[line] += " " + strings.ReplaceAll(n.LineComment, "\n", " ")
		}
	}, func(n *Node) { wait(n.FootComment) })

	return lines.Insert(fresh, above, beside, waiting)
}

// walk visits nodes in the order of the text. A key and its value share a path.
func walk(n *Node, path string, enter func(path string, n *Node), leave func(*Node)) {
	enter(path, n)
	for i := 0; i < len(n.Content); i++ {
		switch child := n.Content[i]; n.Kind {
		case yaml.MappingNode:
			key := child.Value
			if utf8.RuneCountInString(key) > 1 { // a font has both a and A
				key = strings.ToLower(key)
			}
			if id, ok := ParseInt(key); ok {
				key = strconv.FormatInt(id, 10)
			}
			i++
			enter(path+"/"+key, child)
			walk(n.Content[i], path+"/"+key, enter, leave)
			leave(child)
		case yaml.SequenceNode:
			walk(child, path+"/"+strconv.Itoa(i), enter, leave)
		default:
			walk(child, path, enter, leave)
		}
	}
	leave(n)
}

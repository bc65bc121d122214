package keyring

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

const (
	maxDepth  = 8
	maxFaults = 100
)

// A jsonReader finds keys by their shape, because every tool wraps them differently. A key is the value of
// "key" or "keys" in an object that may also say what it opens, or the value under a square's number.
// It reads tokens, to know lines, and because the library's messages would quote a key's digits.
type jsonReader struct {
	text     []byte
	tokens   *json.Decoder
	listings []listing
	faults   fault.List
	// The line of the byte at counted.
	line, counted int
}

func parseJSON(text []byte, nameHash int32) ([]listing, error) {
	if err := yamldoc.Conflict(text); err != nil {
		return nil, err
	}
	r := &jsonReader{text: text, tokens: json.NewDecoder(bytes.NewReader(text)), line: 1}
	r.tokens.UseNumber()
	var err error
	for err == nil && r.tokens.More() { // several values, as in JSON Lines
		var words []string
		if words, err = r.value(0); len(words) > 0 {
			r.key(words, nameHash, r.currentLine())
		}
	}
	if err == nil {
		if _, err = r.tokens.Token(); errors.Is(err, io.EOF) {
			err = nil
		}
	}
	switch {
	case err != nil:
		r.faults = append(r.faults, fault.At("", r.currentLine(), "not valid JSON").
			WithHint("check the commas, quotes and brackets on or just after this line, and that the file is whole"))
	case len(r.listings) == 0 && len(r.faults) == 0 && bytes.ContainsAny(text, "0123456789"):
		return nil, fault.New("no keys found in this JSON").WithHint(`write a list such as [{"mapsquare": 12850, "key": [1, 2, 3, 4]}]`)
	}
	if len(r.faults) > 0 {
		return r.listings, r.faults
	}
	return r.listings, nil
}

func (r *jsonReader) currentLine() int {
	offset := int(r.tokens.InputOffset())
	r.line += bytes.Count(r.text[r.counted:offset], []byte("\n"))
	r.counted = offset
	return r.line
}

// value reads one value, and returns its words if it is a scalar or a list of them.
func (r *jsonReader) value(depth int) (words []string, err error) {
	token, err := r.tokens.Token()
	switch {
	case err != nil, token == nil:
		return nil, err
	case depth > maxDepth:
		return nil, errors.New("nested too deeply")
	case token == json.Delim('{'):
		return nil, r.object(depth)
	case token != json.Delim('['):
		return splitWords(fmt.Sprint(token)), nil
	}
	for r.tokens.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if key, ok := keyOf(item); ok { // a list of bare keys
			r.listings = append(r.listings, listing{key: key})
		} else if len(words) <= len(key) {
			words = append(words, item...)
		}
	}
	_, err = r.tokens.Token()
	return words, err
}

func (r *jsonReader) object(depth int) error {
	var key []string
	var keyLine int
	var nameHash int32
	for r.tokens.More() {
		token, err := r.tokens.Token()
		if err != nil {
			return err
		}
		field, line := strings.ToLower(fmt.Sprint(token)), r.currentLine()
		words, err := r.value(depth + 1)
		if err != nil {
			return err
		}
		if len(words) == 0 {
			continue
		}
		switch field {
		case "key", "keys":
			key, keyLine = words, line
		case "mapsquare", "region", "regionid":
			nameHash = nameHashOfSquare(words[0])
		case "name_hash":
			hash, _ := wordOf(words[0])
			nameHash = int32(hash)
		default:
			if _, isSquare := wordOf(field); isSquare {
				r.key(words, nameHashOfSquare(field), line)
			}
		}
	}
	if key != nil {
		r.key(key, nameHash, keyLine)
	}
	_, err := r.tokens.Token()
	return err
}

func (r *jsonReader) key(words []string, nameHash int32, line int) {
	if key, ok := keyOf(words); ok {
		r.listings = append(r.listings, listing{key, nameHash})
	} else if len(r.faults) < maxFaults {
		r.faults = append(r.faults, fault.At("", line, "this is not a key").WithHint(keyHint))
	}
}

// Package shape is the type language of tables, which docs/tables.md describes.
//
// A [Loader] turns a table's YAML into a [Type]. A Type reads bytes, and a [Parser] reads YAML, into a tree of [Node].
// A Node can be encoded, formatted, flattened to fields, checked, and walked for references.
// A [Kind] does all of that for an asset that is one child and one Type.
package shape

import (
	"cachetool/internal/base/yamldoc"
)

// A Type is one layout of bytes, and the way it is written in YAML. It is safe for concurrent use.
type Type struct {
	layout
	form   form
	format int // of its table
	summary

	// What options have added.
	optional bool // it has a default
	fallback Node // the default of a number or a text
	limits   *limits
	*style   // of a number
}

// A summary is what holds of a type and all those within it.
type summary struct {
	depth  int
	traits traits
}

// traits spare a walk the values that cannot concern it.
type traits uint8

const (
	hasRefs traits = 1 << iota
	hasLimits
	hasText
	hasNamedGroup // only the Loader asks
)

// A layout is what differs from one sort of type to another.
// read and parse fill in a node that has its type. A choice changes that to the type that it has chosen.
type layout interface {
	read(r *reader, n *Node)
	// parse names the value as what in its faults.
	parse(p *Parser, n *Node, y *yamldoc.Node, what string)
	write(w *writer, n *Node)
}

// A form is how a value looks in YAML.
type form uint8

const (
	formNumber form = iota
	formText
	formWord // true or none, with nothing stored
	formList
	formRecord  // its keys are names from a table
	formMapping // its keys are numbers from the data
	formChoice  // its values have the type that was chosen
)

// limits are what the client can bear: the range of a number, or the length of a list or a text.
type limits struct {
	min, max int64
	why      string
}

// A member is a key of a record, or of a config.
type member struct {
	*name
	typ     *Type
	code    byte // its opcode
	repeats bool // the game uses every one, not just the last
}

// A name is shared by all the members of a table that are called the same.
type name struct {
	text    string
	hidden  bool // it is computed, and so left out of documents
	watched bool // a later type depends on it
	defined bool
}

// Package script reads compiled client scripts, as assembly that is close to RuneLite's.
//
// Start at [Script]. The table names the commands and says what each takes. docs/assets.md describes both.
package script

import (
	"math"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

const ext = ".rs2asm"

// Family reads tables of kind script. Its values are of type [*Script].
var Family = &asset.Family{
	Name:         "script",
	Extensions:   []string{ext},
	Keys:         []string{"names", "switches", "longs", "int_operands_below", "unnamed", "commands"},
	KeepComments: keepComments,
	New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
		k := &kind{names: table.Flag(r, "names"), switches: table.Flag(r, "switches"), types: longType}
		if table.Flag(r, "longs") {
			k.types++
		}
		k.intOperandsBelow = int(table.Limit(r, "int_operands_below", 1<<16))
		if n := table.Keys["unnamed"]; n != nil {
			k.unnamed = map[uint16]bool{}
			for _, item := range r.Items(n, "unnamed") {
				k.unnamed[uint16(r.Int(item, "an opcode", 0, math.MaxUint16))] = true
			}
		}
		if n := table.Keys["commands"]; n != nil {
			k.readCommands(r, n)
		}
		return k
	},
}

type kind struct {
	// names and switches are set if scripts have room for them.
	names, switches bool
	// types is how many types of local there are.
	types int
	// intOperandsBelow is for the commands that the table does not list. From it on, an operand is a byte.
	intOperandsBelow int
	// unnamed are the opcodes that the client has and the table does not list, or nil if they are not known.
	unnamed map[uint16]bool

	byOpcode map[uint16]*command
	byName   map[string]*command
}

// The types of local, in stored order. Strings are called objects, as later builds keep arrays among them.
const (
	intType = iota
	objType
	longType
)

var typeNames = [...]string{"int", "obj", "long"}

// A Script is one compiled client script.
type Script struct {
	kind *kind
	name string
	// args and locals are counts, by type. The arguments are the first locals.
	args, locals [len(typeNames)]int
	code         []instruction
}

type instruction struct {
	*command
	// number is the operand. That of a jump is the index of its target.
	number int64
	// text is the operand of a string constant, as it is stored, or else the label of a reference.
	text  string
	cases []switchCase
	line  int // if it was parsed
}

type switchCase struct {
	key    int32
	target int
}

// Name implements [asset.Value].
func (s *Script) Name() string { return packet.Text([]byte(s.name)) }

// neededLocals returns how many locals of each type the arguments and the code use.
func (s *Script) neededLocals() [len(typeNames)]int {
	needed := s.args
	for i := range s.code {
		if in := &s.code[i]; in.operand == localOperand {
			needed[in.localType] = max(needed[in.localType], int(in.number)+1)
		}
	}
	return needed
}

// targets yields the index of each instruction that a jump or a case leads to.
func (in *instruction) targets(yield func(int) bool) {
	if in.operand == jumpOperand {
		yield(int(in.number))
		return
	}
	for _, c := range in.cases {
		if !yield(c.target) {
			return
		}
	}
}

// labels returns, for each instruction and for the end, the number of its label from 1, or 0 if nothing leads to it.
// They are counted rather than named after an index, so that a new instruction renames none.
func (s *Script) labels() []int32 {
	labels := make([]int32, len(s.code)+1)
	for i := range s.code {
		for target := range s.code[i].targets {
			labels[target] = 1
		}
	}
	count := int32(0)
	for i := range labels {
		if labels[i] != 0 {
			count++
			labels[i] = count
		}
	}
	return labels
}

package script

import (
	"iter"

	"cachetool/internal/asset/packet"
)

// Texts implements [asset.Texter]. As in [Script.Refs], the field is the command.
func (s *Script) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range s.code {
			if in := &s.code[i]; in.operand == textOperand && in.text != "" && !yield(in.name, packet.Text([]byte(in.text))) {
				return
			}
		}
	}
}

package script

import (
	"math"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
)

// A script is its name, its code, a trailer of counts and then, in later builds, its switch tables and their size.

// maxBytes is many times the size of the game's largest script.
const maxBytes = 2 << 20

func (k *kind) Decode(children []asset.Child) (asset.Value, error) {
	data := children[0].Data
	trailer := packet.NewReader(data)
	if len(data) > maxBytes {
		trailer.Fail("it is larger than %d MiB", maxBytes>>20)
	}
	end := len(data) - 4 - 4*k.types
	if k.switches && end >= 2 {
		end -= 2 + int(data[len(data)-2])<<8 + int(data[len(data)-1])
	}
	code := packet.NewReader(trailer.Bytes(end))
	s := &Script{kind: k}
	count := trailer.Int(4)
	for _, counts := range [...][]int{s.locals[:k.types], s.args[:k.types]} {
		for i := range counts {
			counts[i] = int(trailer.Uint(2))
		}
	}
	var tables [][]switchCase
	if k.switches {
		tables = readSwitches(&trailer)
	}
	if err := trailer.End(); err != nil {
		return nil, err
	}
	if k.names {
		s.name = string(code.Terminated())
	}
	if count < 0 || count > int64(len(code.Rest())/3) {
		code.Fail("there is no room for %d instructions", count)
		return nil, code.Err()
	}
	s.code = make([]instruction, count)
	for i := 0; i < len(s.code) && !code.Failed(); i++ {
		s.readInstruction(&code, i, tables)
	}
	if err := code.End(); err != nil {
		return nil, err
	}
	return s, nil
}

// readSwitches leaves each target as it is stored: a distance.
func readSwitches(r *packet.Reader) [][]switchCase {
	tables := make([][]switchCase, r.Uint(1))
	for i := range tables {
		cases := packet.NewReader(r.Bytes(8 * int(r.Uint(2))))
		tables[i] = make([]switchCase, len(cases.Rest())/8)
		for j := range tables[i] {
			tables[i][j] = switchCase{int32(cases.Int(4)), int(cases.Int(4))}
		}
	}
	r.Bytes(2)
	return tables
}

func (s *Script) readInstruction(r *packet.Reader, i int, tables [][]switchCase) {
	in := &s.code[i]
	switch in.command = s.kind.command(uint16(r.Uint(2))); in.operand {
	case textOperand:
		in.text = string(r.Terminated())
	case byteOperand:
		in.number = r.Uint(1)
	default:
		in.number = r.Int(in.operand.width())
	}
	switch in.operand {
	case jumpOperand:
		in.number += int64(i + 1)
	case switchOperand:
		if in.number < 0 || in.number >= int64(len(tables)) || tables[in.number] == nil {
			r.Fail("a switch has no table of its own")
			return
		}
		in.cases, tables[in.number] = tables[in.number], nil
		for j := range in.cases {
			in.cases[j].target += i + 1
		}
	}
	for target := range in.targets {
		if target < 0 || target > len(s.code) {
			r.Fail("a jump leads out of the script")
		}
	}
}

// Encode implements [asset.Value]. Switch tables are stored in the order of their instructions.
func (s *Script) Encode() ([]asset.Child, error) {
	k := s.kind
	out := make([]byte, 0, 64+6*len(s.code))
	if k.names {
		out = append(append(out, s.name...), 0)
	}
	switches := []byte{0}
	for i := range s.code {
		in := &s.code[i]
		out = packet.AppendInt(out, int64(in.opcode), 2)
		number := in.number
		switch in.operand {
		case textOperand:
			out = append(append(out, in.text...), 0)
			continue
		case jumpOperand:
			number -= int64(i + 1)
		case switchOperand:
			number = int64(switches[0])
			switches = packet.AppendInt(switches, int64(len(in.cases)), 2)
			for _, c := range in.cases {
				switches = packet.AppendInt(packet.AppendInt(switches, int64(c.key), 4), int64(c.target-i-1), 4)
			}
			if switches[0]++; switches[0] == 0 || len(switches) > math.MaxUint16 {
				return nil, fault.At(ext, in.line, "the script has more than 255 switches, or than 64 KiB of them at 8 bytes a case").
					WithHint("move some to another script, and invoke it")
			}
		}
		out = packet.AppendInt(out, number, in.operand.width())
	}
	out = packet.AppendInt(out, int64(len(s.code)), 4)
	for _, counts := range [...][]int{s.locals[:k.types], s.args[:k.types]} {
		for _, count := range counts {
			out = packet.AppendInt(out, int64(count), 2)
		}
	}
	if k.switches {
		out = packet.AppendInt(append(out, switches...), int64(len(switches)), 2)
	}
	if len(out) > maxBytes {
		return nil, fault.At(ext, 0, "the script would be larger than %d MiB", maxBytes>>20).WithHint("move a part to another script, and invoke it")
	}
	return asset.One(out), nil
}

package script

import (
	"slices"
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
)

// Check implements [asset.Checker]. The client stops a script with any of these faults, and reports an error.
func (s *Script) Check() (faults fault.List) {
	for i, needed := range s.neededLocals() {
		if key := typeNames[i] + localSuffix; s.locals[i] < needed {
			faults = append(faults, fault.At(ext, 0, ".%s is %d, and the script uses %d", key, s.locals[i], needed).
				WithHint("delete that line, and the locals will be counted").WithCode("script-too-few-locals", key, strconv.Itoa(s.locals[i])))
		}
	}
	var lacking []uint16
	for i := 0; s.kind.unnamed != nil && i < len(s.code); i++ {
		if in := &s.code[i]; in.unlisted && !s.kind.unnamed[in.opcode] && len(lacking) < lines.MaxFaults && !slices.Contains(lacking, in.opcode) {
			lacking = append(lacking, in.opcode)
			faults = append(faults, fault.At(ext, in.line, "this client has no command with opcode %d", in.opcode).
				WithHint("add it to codecs/script.yaml if yours has, or name a later client with cachetool upgrade --build").WithCode("script-opcode", "code", in.name))
		}
	}
	line, runsOff := 0, true
	if len(s.code) > 0 {
		last := &s.code[len(s.code)-1]
		line, runsOff = last.line, !last.ends || s.labels()[len(s.code)] != 0
	}
	if runsOff {
		faults = append(faults, fault.At(ext, line, "the script can run past its last instruction").
			WithHint("end it with return").WithCode("script-no-return", "code", ""))
	}
	return faults
}

package script

import (
	"strconv"

	"cachetool/internal/base/fault"
)

// Check implements [asset.Checker]. The client stops a script with any of these faults, and reports an error.
func (s *Script) Check() (faults fault.List) {
	for i, needed := range s.neededLocals() {
		if key := typeNames[i] + localSuffix; s.locals[i] < needed {
			faults = append(faults, fault.At(ext, 0, ".%s is %d, and the script uses %d", key, s.locals[i], needed).
				WithHint("delete that line, and the locals will be counted").WithCode("script-too-few-locals", key, strconv.Itoa(s.locals[i])))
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

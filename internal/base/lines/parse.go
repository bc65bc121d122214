package lines

import (
	"strings"

	"cachetool/internal/base/fault"
)

// MaxFaults keeps a file that is something else altogether from filling the terminal.
const MaxFaults = 20

// Parse calls read with each line that has text, and returns how many lines there are.
// The error lists what read returned, each with its line and no path.
func (s Syntax) Parse(text []byte, read func(number int, text string) *fault.Fault) (count int, err error) {
	var faults fault.List
	s.each(text, func(number int, text, comment string) bool {
		var problem *fault.Fault
		switch count = number; {
		case comment != "" && strings.Contains(comment, "\r"):
			problem = fault.New("a line ends in CR alone").WithHint("save the file with LF or CRLF line ends")
		case text != "":
			if problem = read(number, text); problem != nil && strings.Contains(text, "\x00") {
				problem = fault.New("the text is not UTF-8").WithHint("save the file as UTF-8")
			}
		}
		if problem != nil {
			problem.Line, faults = number, append(faults, problem)
		}
		return len(faults) < MaxFaults
	})
	if faults == nil {
		return count, nil
	}
	return count, faults
}

package lines

import (
	"strings"

	"cachetool/internal/base/fault"
)

// MaxFaults keeps a file that is something else altogether from filling the terminal.
const MaxFaults = 20

// Parse calls read with each line that has text, and returns how many lines there are.
// The error lists what read returned, each with its line and no path.
func (s Syntax) Parse(text []byte, read func(Line) *fault.Fault) (count int, err error) {
	var faults fault.List
	for line := range s.All(text) {
		var problem *fault.Fault
		switch count = line.Number; {
		case strings.Contains(line.Comment, "\r"):
			problem = fault.New("a line ends in CR alone").WithHint("save the file with LF or CRLF line ends")
		case line.Text != "":
			if problem = read(line); problem != nil && strings.Contains(line.Text, "\x00") {
				problem = fault.New("the text is not UTF-8").WithHint("save the file as UTF-8")
			}
		}
		if problem != nil {
			problem.Line = line.Number
			if faults = append(faults, problem); len(faults) == MaxFaults {
				break
			}
		}
	}
	if faults == nil {
		return count, nil
	}
	return count, faults
}

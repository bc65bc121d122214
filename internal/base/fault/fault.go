// Package fault describes bad input as data: where it is, what is wrong, and how to mend it.
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unique"
)

// A Fault is one thing wrong with the user's input.
type Fault struct {
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Problem string `json:"problem"`
	Hint    string `json:"mend,omitempty"`
	Subject
}

// A Subject identifies bad content in a way that outlasts edits to other lines.
//
// A fault that has a Code leaves the bytes defined, so it is only a warning in a cache or a tree of format 1,
// and a later tree can list it as known. A fault without one always stops the job.
type Subject struct {
	Code  string `json:"code,omitempty"`
	Asset string `json:"asset,omitempty"`
	Field string `json:"field,omitempty"`
	Value string `json:"value,omitempty"`
}

// New returns a fault that has no place yet.
func New(format string, args ...any) *Fault {
	return &Fault{Problem: fmt.Sprintf(format, args...)}
}

// At returns a fault in the file at path. Line 0 stands for the whole file.
func At(path string, line int, format string, args ...any) *Fault {
	return &Fault{Path: path, Line: line, Problem: fmt.Sprintf(format, args...)}
}

// WithHint says how to mend the fault, and returns it.
func (f *Fault) WithHint(format string, args ...any) *Fault {
	f.Hint = Intern(fmt.Sprintf(format, args...))
	return f
}

// Intern returns a shared copy of a text. A cache can have a fault in every asset, and most say the same.
func Intern(text string) string { return unique.Make(text).Value() }

// WithCode marks the fault as bad content, and returns it. Whoever knows the asset names it later.
func (f *Fault) WithCode(code, field, value string) *Fault {
	f.Code, f.Field, f.Value = code, field, value
	return f
}

// Summary is the place and the problem, without the hint.
func (f *Fault) Summary() string {
	switch {
	case f.Path == "":
		return f.Problem
	case f.Line == 0:
		return f.Path + ": " + f.Problem
	}
	return fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Problem)
}

func (f *Fault) Error() string {
	if f.Hint == "" {
		return f.Summary()
	}
	return f.Summary() + " (" + f.Hint + ")"
}

// A List is all the faults of one run.
type List []*Fault

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// Split returns the faults in err. Any other error becomes one fault with no place.
func Split(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if one, ok := errors.AsType[*Fault](err); ok {
		return List{one}
	}
	return List{{Problem: err.Error()}}
}

// WithoutPath returns the cause of a file system's error, for a message that names the file itself.
func WithoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// In places in the file at path those faults of err that have no path yet.
func In(path string, err error) error {
	return MapPaths(err, func(had string) string { return cmp.Or(had, path) })
}

// MapPaths returns the faults in err, each with the path that pathOf gives for its own. It copies those that change.
func MapPaths(err error, pathOf func(string) string) error {
	var placed Collector
	for _, f := range Split(err) {
		if path := pathOf(f.Path); path != f.Path {
			f = new(*f)
			f.Path = path
		}
		placed.Add(f)
	}
	return placed.Err()
}

// A Collector gathers faults from many goroutines. The zero value is ready.
type Collector struct {
	mu     sync.Mutex
	faults List
}

// Add records the faults in err, if any.
func (c *Collector) Add(err error) { c.AddAll(Split(err)) }

// AddAll records a list of faults, which may be empty.
func (c *Collector) AddAll(faults List) {
	if len(faults) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults = append(c.faults, faults...)
}

// Err returns [Collector.List] as an error, or nil if it is empty.
func (c *Collector) Err() error {
	if list := c.List(); list != nil {
		return list
	}
	return nil
}

// List returns the distinct faults in order of place.
func (c *Collector) List() List {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.faults) == 0 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(c.faults), func(a, b *Fault) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Problem, b.Problem))
	})
	return slices.CompactFunc(sorted, func(a, b *Fault) bool { return *a == *b })
}

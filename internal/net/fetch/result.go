package fetch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
)

// A Result says what a run did.
type Result struct {
	Tables Counts `json:"tables"`
	Files  Counts `json:"files"`
	// Removed counts the old files and tables that the server no longer lists.
	Removed int `json:"removed"`
	// Mended counts the old files that were kept, and given the trailer that the client needs.
	Mended int `json:"mended_trailers"`
	// Changed is false if the cache was left untouched.
	Changed bool  `json:"changed"`
	Missing []Gap `json:"missing"`
	// Backup is the folder that holds the old cache, if cachetool had not written it.
	Backup   string     `json:"backup,omitempty"`
	Warnings fault.List `json:"warnings,omitempty"`
}

// Counts are those of files, or of tables. Bytes are the bytes downloaded.
type Counts struct {
	Listed     int   `json:"listed"`
	Downloaded int   `json:"downloaded"`
	Bytes      int64 `json:"bytes"`
}

// A Gap is the files of one volume that could not be had, for one cause.
type Gap struct {
	Volume uint8    `json:"volume"`
	Cause  Cause    `json:"cause"`
	Files  []uint32 `json:"files"`
}

// A Cause is why a file could not be had.
type Cause uint8

// The causes.
const (
	Refused Cause = iota + 1
	Corrupt
	Cut
	OutOfReach
	Unreadable
	causes
)

var causeWords = [causes]struct{ name, problem, hint string }{
	Refused:    {"refused", "the server would not give %s", ""},
	Corrupt:    {"corrupt", "the server sent %s with a wrong CRC or digest each time", ""},
	Cut:        {"cut", "the connection broke in the middle of %s each time", "run the same command again"},
	OutOfReach: {"out-of-reach", "narrow framing cannot ask for %s", "if the server speaks wide framing, use --framing wide"},
	Unreadable: {"unreadable", "no list of files can be read from %s", "a table may be encrypted"},
}

// MarshalText returns the cause's name.
func (c Cause) MarshalText() ([]byte, error) { return []byte(causeWords[c].name), nil }

// miss records files in ascending order.
func (r *Result) miss(address js5.Address, cause Cause) {
	i := slices.IndexFunc(r.Missing, func(g Gap) bool { return g.Volume == address.Volume && g.Cause == cause })
	if i < 0 {
		i, r.Missing = len(r.Missing), append(r.Missing, Gap{Volume: address.Volume, Cause: cause})
	}
	r.Missing[i].Files = append(r.Missing[i].Files, address.File)
}

// Fault names every file of the gap, with runs of ids as ranges.
func (g Gap) Fault() *fault.Fault {
	var runs []string
	for rest := g.Files; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n] == rest[n-1]+1 {
			n++
		}
		run := js5.Address{Volume: g.Volume, File: rest[0]}.String()
		if n > 1 {
			run += "-" + strconv.Itoa(int(rest[n-1]))
		}
		runs, rest = append(runs, run), rest[n:]
	}
	words := causeWords[g.Cause]
	problem := fmt.Sprintf(words.problem, prose.Count(len(g.Files), "file")) + ": " + strings.Join(runs, ", ")
	return &fault.Fault{Problem: problem, Hint: words.hint}
}

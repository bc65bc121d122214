package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

const (
	// MaxStored is the largest stored size, container and trailer, that the disk layout holds.
	MaxStored = 1<<24 - 1
	// maxStoredElsewhere is the same for the other layouts: the largest container and the widest trailer.
	maxStoredElsewhere = js5.MaxContent + 9 + 4
	// maxFiles bounds the files of a cache, and so the memory that listing them takes.
	maxFiles = 1 << 22
)

// A format is what this package knows of one layout.
type format struct {
	layout Layout
	// listTop lists the names of what belongs to the layout, given the top entries of a root,
	// and reports whether they amount to a cache.
	listTop func(p root, top []entry) (names []string, isCache bool, err error)
	// listAll, where listTop leaves most names out, returns them all.
	listAll func(p root, topNames []string) ([]string, error)
	read    func(p root, members []string) (Reader, error)
	write   func(txn *safefile.Txn, from Reader, width TrailerWidth) (sink, error)
	// last are the members without which other programs do not read the rest.
	last []string
}

// formats is in order of precedence, for a folder that holds several.
var formats = []*format{&diskFormat, &flatcacheFormat, &packFormat, &flatFormat}

func formatOf(layout Layout) (*format, error) {
	var names []string
	for _, f := range formats {
		if f.layout == layout {
			return f, nil
		}
		names = append(names, string(f.layout))
	}
	return nil, fault.New("%q is not a layout that can be written", layout).WithHint("choose one of %s", strings.Join(names, ", "))
}

// Check returns a fault with no path if the layout cannot hold size stored bytes at address.
func (l Layout) Check(address js5.Address, size int) error {
	switch {
	case address.File > js5.MaxID:
		return fault.New("file id %d is above the limit of %d", address.File, js5.MaxID).WithHint("give the file a lower id")
	case size > maxStoredElsewhere:
		return fault.New("file %s takes %s, and the limit is %s", address, prose.Count(size, "byte"), prose.Number(maxStoredElsewhere)).
			WithHint("split it")
	case l == Disk && size > MaxStored:
		return fault.New("file %s takes %s, and the disk layout holds at most %s", address, prose.Count(size, "byte"), prose.Number(MaxStored)).
			WithHint("compress or split it, or use --format flat")
	}
	return nil
}

func tooManyFiles() *fault.Fault {
	return fault.New("the cache has more than %s, which is the limit", prose.Count(maxFiles, "file"))
}

// number parses a name of the form prefix, a decimal without padding, suffix. Case does not matter.
func number(name, prefix, suffix string, limit uint32) (uint32, bool) {
	digits, hasPrefix := strings.CutPrefix(strings.ToLower(name), prefix)
	digits, hasSuffix := strings.CutSuffix(digits, suffix)
	if !hasPrefix || !hasSuffix || len(digits) > 1 && digits[0] == '0' {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, 10, 32)
	return uint32(n), err == nil && uint32(n) <= limit
}

// topFiles is [format.listTop] for a layout without folders. One file for which isEnough holds makes a cache.
func topFiles(belongs, isEnough func(name string) bool) func(root, []entry) ([]string, bool, error) {
	return func(_ root, top []entry) ([]string, bool, error) {
		var names []string
		for _, e := range top {
			if !e.isFolder && belongs(e.name) {
				names = append(names, e.name)
			}
		}
		return names, slices.ContainsFunc(names, isEnough), nil
	}
}

// checkDistinct refuses names that differ only in case, since either could be the one meant.
func checkDistinct(p root, names []string) error {
	seen := make(map[string]string, len(names))
	for _, name := range names {
		key := strings.ToLower(name)
		if other, ok := seen[key]; ok {
			return fault.At(p.path(max(name, other)), 0, "the same file as %s, but for case", min(name, other)).WithHint("remove one of them")
		}
		seen[key] = name
	}
	return nil
}

func damaged(address js5.Address, format string, args ...any) *DamageError {
	return &DamageError{Address: address, Cause: fmt.Sprintf(format, args...)}
}

func oversized(address js5.Address, size int64) *DamageError {
	return damaged(address, "it takes %s, and the limit is %s", prose.Count(size, "byte"), prose.Number(maxStoredElsewhere))
}

package site

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/store"
)

const maxName = 255

// FoldPath returns what is left of a path on file systems that ignore case and Unicode form.
func FoldPath(name string) string { return strings.ToLower(strings.ToUpper(norm.NFD.String(name))) }

// CheckPaths reports each path that could not be a distinct entry inside a game's folder on every system.
func CheckPaths(files, emptyFolders []string) error {
	type entry struct {
		path   string
		parent bool
	}
	var faults fault.Collector
	seen := make(map[string]entry, len(files))
	for _, leaf := range slices.Concat(files, emptyFolders) {
		for end, parent := len(leaf), false; end >= 0; parent = true {
			here := leaf[:end]
			end = strings.LastIndexByte(here, '/')
			folded := FoldPath(here)
			other, clash := seen[folded]
			if clash && other.path == here && other.parent && parent {
				break
			}
			seen[folded] = entry{here, parent}
			switch problem := nameProblem(here[end+1:]); {
			case problem != "":
				faults.Add(fault.At(here, 0, "%s", problem).WithHint("rename it"))
			case folded == StateFolder:
				faults.Add(fault.At(here, 0, "the updater keeps its records under this name").WithHint("rename it"))
			case safefile.IsReserved(path.Base(folded)):
				faults.Add(fault.At(here, 0, "cachetool uses this name while it writes a folder").
					WithHint("let the command that writes there finish, or run it again"))
			case clash && other.path == here:
				faults.Add(fault.At(here, 0, "the path is listed twice"))
			case clash:
				faults.Add(fault.At(here, 0, "differs only in case or Unicode form from %s, and Windows or macOS would merge the two", other.path).
					WithHint("rename one"))
			}
		}
	}
	return faults.Err()
}

func nameProblem(name string) string {
	forbidden := strings.IndexFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"\|?*`, r) })
	switch {
	case name == "" || name == "." || name == "..":
		return "the path does not lead straight into the folder"
	case !utf8.ValidString(name):
		return "the name is not UTF-8, so it cannot exist on Windows"
	case len(name) > maxName:
		return fmt.Sprintf("the name is longer than %d bytes", maxName)
	case forbidden >= 0:
		return fmt.Sprintf("a name with %q cannot exist on Windows", name[forbidden])
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return "a name that ends in a dot or a space cannot exist on Windows"
	case isDevice(name):
		return "this is the name of a device, so it cannot exist on Windows"
	}
	return ""
}

func isDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToUpper(strings.TrimRight(stem, " "))
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem, "0123456789¹²³")
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}

// IsCacheFile reports whether the file at a path is one of those that make up a cache.
func IsCacheFile(file string) bool {
	name := path.Base(file)
	if digits, ok := strings.CutPrefix(name, "main_file_cache.idx"); ok {
		volume, err := strconv.ParseUint(digits, 10, 8)
		return err == nil && strconv.FormatUint(volume, 10) == digits
	}
	return name == store.DataName || name == store.DataName+"m"
}

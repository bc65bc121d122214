package cli

import "runtime/debug"

// stampedVersion is what git describe said, where the Makefile built the program.
var stampedVersion string

// version falls back on what the go command recorded: a tag, a date and commit, or "(devel)" if it was not let to ask git.
func version() string {
	if stampedVersion != "" {
		return stampedVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

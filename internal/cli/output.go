package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"syscall"

	"golang.org/x/term"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

// Every error:, warning:, hint: and note: line comes from this file.

// screenful is how many faults are shown before the rest are only counted.
const screenful = 12

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func printError(err error) {
	if failure, ok := err.(*fs.PathError); ok { // a wrapped one has been worded already
		err = fault.At(failure.Path, 0, "cannot %s: %v", failure.Op, failure.Err).WithHint("put that right, then run the same command again")
		if errors.Is(failure, fs.ErrNotExist) {
			err = fault.At(failure.Path, 0, "no such file or folder").WithHint("check the path, which counts from the current folder")
		}
	}
	printFaults("error", fault.Split(err))
}

func printWarnings(warnings fault.List) { printFaults("warning", warnings) }

// printFaults gives a run of faults with the same hint that hint once, after the last.
func printFaults(level string, faults fault.List) {
	endProgress()
	shown := faults[:min(len(faults), screenful)]
	for i, f := range shown {
		fmt.Fprintf(os.Stderr, "%s: %s\n", level, prose.Printable(f.Summary()))
		if f.Hint != "" && (i+1 == len(shown) || shown[i+1].Hint != f.Hint) {
			fmt.Fprintf(os.Stderr, "  hint: %s\n", prose.Printable(f.Hint))
		}
	}
	if len(faults) > screenful {
		fmt.Fprintf(os.Stderr, "%s: and %s more\n", level, prose.Number(len(faults)-screenful))
	}
}

func faultsOf(errs []error) (faults fault.List) {
	for _, err := range errs {
		faults = append(faults, fault.Split(err)...)
	}
	return faults
}

var upgradeNoted sync.Once

// printUpgradeNote is called for each tree of format 1 that a command reads, and speaks of the first.
func printUpgradeNote(tree string) {
	upgradeNoted.Do(func() {
		fmt.Fprintf(os.Stderr, "note: %s has tree format 1; cachetool upgrade keeps its bytes, makes every edit reach players, and checks content against the client\n", prose.Printable(tree))
	})
}

// stdoutErr is why a result could not be written. It fails the command once that has ended.
var stdoutErr error

func printBytes(data []byte) {
	endProgress()
	if _, err := os.Stdout.Write(data); err != nil && !isClosedPipe(err) {
		stdoutErr = err
	}
}

// isClosedPipe reports whether err is from a reader that has seen enough. Only Windows gives one: elsewhere SIGPIPE ends us.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// printResult writes one line to standard output.
func printResult(format string, args ...any) {
	printBytes([]byte(prose.Printable(fmt.Sprintf(format, args...)) + "\n"))
}

// printCount writes an indented line about some files, if there are any.
func printCount(files int, what string) {
	if files > 0 {
		printResult("  %s %s", prose.Count(files, "file"), what)
	}
}

func printJSON(result any) error {
	text, err := json.MarshalIndent(result, "", "  ")
	if err == nil {
		printBytes(append(text, '\n'))
	}
	return err
}

func printEach(prefix string, names []string) {
	for _, name := range names {
		printResult("%s %s", prefix, name)
	}
}

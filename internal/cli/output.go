package cli

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

// Every error:, warning: and hint: line comes from this file.

// screenful is how many faults are shown before the rest are only counted.
const screenful = 12

func printError(err error) {
	if failure, ok := err.(*fs.PathError); ok { // a wrapped one has been worded already
		f := fault.At(failure.Path, 0, "cannot %s: %v", failure.Op, failure.Err)
		err = f.WithHint("put that right, then run the same command again")
	}
	printFaults("error", fault.Split(err))
}

func printWarnings(warnings fault.List) { printFaults("warning", warnings) }

func printFaults(level string, faults fault.List) {
	for _, f := range faults[:min(len(faults), screenful)] {
		fmt.Fprintf(os.Stderr, "%s: %s\n", level, prose.Printable(f.Summary()))
		if f.Hint != "" {
			fmt.Fprintf(os.Stderr, "  hint: %s\n", prose.Printable(f.Hint))
		}
	}
	if len(faults) > screenful {
		fmt.Fprintf(os.Stderr, "%s: and %s more\n", level, prose.Number(len(faults)-screenful))
	}
}

// resultErr is why a result could not be written. It fails the command once that has ended.
var resultErr error

// printResult writes one line to standard output.
func printResult(format string, args ...any) {
	if _, err := fmt.Println(prose.Printable(fmt.Sprintf(format, args...))); err != nil {
		resultErr = err
	}
}

func jsonFlag() cli.Flag {
	return switchFlag("json", "print the result as JSON")
}

func printJSON(result any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

func faultsOf(errs []error) (faults fault.List) {
	for _, err := range errs {
		faults = append(faults, fault.Split(err)...)
	}
	return faults
}

// chooseFormat returns the one of formats that --format or --json asks for.
func chooseFormat(c *cli.Context, formats []string) (string, error) {
	name := strings.ToLower(c.String("format"))
	if c.Bool("json") {
		if c.IsSet("format") && name != "json" {
			return "", fault.New("--json and --format %s disagree", name).WithHint("give one of them")
		}
		name = "json"
	}
	if !slices.Contains(formats, name) {
		return "", fault.New("unknown format %q", name).WithHint("use one of %s", strings.Join(formats, ", "))
	}
	return name, nil
}

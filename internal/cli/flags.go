package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/net/wire"
)

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func jsonFlag() cli.Flag { return switchFlag("json", "print the result as JSON") }

func buildCacheFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "build-cache", EnvVars: []string{"CACHETOOL_BUILD_CACHE"},
		Usage: "keep compressed files for the next run in `DIR`, or \"off\"", DefaultText: "under the user's cache folder",
	}
}

func keysFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "keys", KeepSpace: true, Usage: "read XTEA keys from `PATH`, a file, a folder or a tree (repeatable)"}
}

func namesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "names", KeepSpace: true, Usage: "read file names from `FILE` (repeatable)"}
}

func buildFlag(usage, defaultText string) cli.Flag {
	return &cli.IntFlag{Name: "build", Base: 10, Usage: usage, DefaultText: defaultText, Action: within(1, wire.MaxBuild, "build")}
}

func timeoutFlag(name string, value time.Duration, usage string) cli.Flag {
	return &cli.DurationFlag{Name: name, Value: value, Usage: usage, Action: within(time.Millisecond, 1000*time.Hour, name)}
}

// within returns the action that holds a flag to a range.
func within[T ~int | ~int64](least, most T, flag string) func(*cli.Context, T) error {
	return func(_ *cli.Context, value T) error {
		if value < least || value > most {
			return fault.New("--%s cannot be %v", flag, value).WithHint("give a value from %v to %v", least, most)
		}
		return nil
	}
}

// requiredFile stands in for the library's required flags, which print the whole help to standard output.
func requiredFile(c *cli.Context, flag string) (string, error) {
	if c.String(flag) == "" {
		return "", usageError(c.Command, "--%s FILE is required", flag)
	}
	return c.String(flag), nil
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

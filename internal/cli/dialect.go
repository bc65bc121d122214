package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// dialectFlags are shared by serve and fetch.
func dialectFlags() []cli.Flag {
	const category, byBuild = "for builds that are guessed wrong:", "by build"
	return []cli.Flag{
		&cli.StringFlag{Name: "master-format", Category: category, DefaultText: byBuild, Usage: "`FORMAT` of the master index: " + strings.Join(js5.MasterFormatNames, ", ")},
		&cli.StringFlag{Name: "framing", Category: category, DefaultText: byBuild, Usage: "`FRAMING` of requests and answers: " + strings.Join(wire.FramingNames, ", ")},
		&cli.IntFlag{Name: "startup-sizes", Category: category, DefaultText: byBuild, Usage: "`N` download sizes follow the handshake", Action: within(0, 255, "startup-sizes")},
	}
}

func dialectOverrides(c *cli.Context) (overrides wire.Overrides, err error) {
	if c.IsSet("startup-sizes") {
		overrides.StartupSizes = new(c.Int("startup-sizes"))
	}
	if overrides.Master, err = namedValue[js5.MasterFormat](c, "master-format", js5.MasterFormatNames); err == nil {
		overrides.Framing, err = namedValue[wire.Framing](c, "framing", wire.FramingNames)
	}
	return overrides, err
}

// namedValue returns the position among names of a flag's value, or nil if the flag is not given.
func namedValue[T ~uint8](c *cli.Context, flag string, names []string) (*T, error) {
	if !c.IsSet(flag) {
		return nil, nil
	}
	i := slices.Index(names, c.String(flag))
	if i < 0 {
		return nil, fault.New("--%s cannot be %q", flag, c.String(flag)).WithHint("choose one of %s", strings.Join(names, ", "))
	}
	return new(T(i)), nil
}

package cli

import (
	"math"
	"net"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/net/fetch"
	"cachetool/internal/net/wire"
)

func fetchCommand() *cli.Command {
	return &cli.Command{
		Name:      "fetch",
		Usage:     "download or refresh a cache over JS5",
		ArgsUsage: "HOST:PORT OUT",
		Description: `Makes the cache in OUT equal to the server's. Only files that OUT lacks, or holds in
another version or damaged, are downloaded. A run that was cut short goes on where it stopped.

Example:
   cachetool fetch 127.0.0.1:43594 mirror --build 230`,
		Flags: append([]cli.Flag{
			buildFlag("the server's build `N`", "none, required"),
			&cli.StringFlag{Name: "token", Usage: "the `TOKEN` that clients from about build 700 on are launched with"},
			&cli.IntFlag{Name: "minor", Value: 1, Usage: "the minor build `N` that goes with a token", Action: within(0, math.MaxInt32, "minor")},
			timeoutFlag("timeout", fetch.DefaultTimeout, "reconnect when the server is silent for this `TIME`"),
			&cli.DurationFlag{
				Name: "retry-for", Value: fetch.DefaultRetryFor, Usage: "give up when nothing new has arrived for this `TIME`",
				Action: within(0, 1000*time.Hour, "retry-for"),
			},
			jsonFlag(),
		}, dialectFlags()...),
		Action: runFetch,
	}
}

func runFetch(c *cli.Context) error {
	options, err := fetchOptions(c)
	if err != nil {
		return err
	}
	out := c.Args().Get(1)
	result, err := fetch.Run(c.Context, out, options)
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	if c.Bool("json") {
		err = printJSON(result)
	} else {
		printFetched(out, result)
	}
	if err != nil || len(result.Missing) == 0 {
		return err
	}
	missing := 0
	for _, gap := range result.Missing {
		printError(gap.Fault()) // one by one, so that none is left unnamed
		missing += len(gap.Files)
	}
	return fault.At(out, 0, "%s could not be fetched, and the rest is up to date", prose.Count(missing, "file"))
}

func fetchOptions(c *cli.Context) (options fetch.Options, err error) {
	options = fetch.Options{Server: c.Args().First(), Timeout: c.Duration("timeout"), RetryFor: c.Duration("retry-for"), Progress: showProgress()}
	host, port, _ := net.SplitHostPort(options.Server)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" {
		return options, fault.New("%q is not HOST:PORT", options.Server).WithHint("write it like 127.0.0.1:43594")
	}
	if !c.IsSet("build") {
		return options, fault.New("fetch needs --build").WithHint("give the build of the server's clients, such as --build 230")
	}
	if options.Handshake, err = wire.NewHandshake(uint32(c.Int("build")), uint32(c.Int("minor")), c.String("token")); err != nil {
		return options, err
	}
	if options.Overrides, err = dialectOverrides(c); options.Overrides.Framing != nil {
		options.Handshake.HasLanguage = options.Handshake.Long && *options.Overrides.Framing == wire.Blocks
	}
	return options, err
}

func printFetched(out string, r *fetch.Result) {
	if !r.Changed && len(r.Missing) == 0 {
		printResult("%s is up to date (%s)", out, prose.Count(r.Files.Listed, "file"))
		return
	}
	also := ""
	if r.Removed > 0 {
		also = ", and removed " + prose.Count(r.Removed, "file")
	}
	if r.Mended > 0 {
		also += ", and mended " + prose.Count(r.Mended, "trailer")
	}
	printResult("Fetched %s and %s (%s) into %s%s", prose.Count(r.Tables.Downloaded, "table"), prose.Count(r.Files.Downloaded, "file"),
		prose.Size(r.Tables.Bytes+r.Files.Bytes), out, also)
	if r.Backup != "" {
		printResult("Set aside the cache that was there, which fetch did not write, in %s", r.Backup)
	}
}

package cli

import (
	"context"
	"log/slog"
	"math"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/net/serve"
	"cachetool/internal/release/site"
	"cachetool/internal/source"
	"cachetool/internal/store"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "serve a cache over JS5 and HTTP, or a published site over HTTP",
		ArgsUsage: "SOURCE",
		Description: `Serves until it is stopped, and follows SOURCE: save an edit, reconnect the client, and it is there.
Only this machine can connect unless --listen says otherwise.

Example:
   cachetool serve cachesrc
   cachetool serve cache --listen :43594 --build 667 --rsa-key ../js5.pem`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "listen", Value: "127.0.0.1:43594", Usage: "listen on `HOST:PORT`"},
			buildFlag("turn away clients of any build but `N`", "any build"),
			&cli.StringFlag{Name: "rsa-key", Usage: "sign the master index with the private key in this PEM `FILE`"},
			&cli.IntFlag{
				Name: "max-connections", Value: serve.DefaultMaxConnections, Usage: "hold at most `N` connections",
				Action: within(1, math.MaxInt32, "max-connections"),
			},
			&cli.IntFlag{
				Name: "max-per-address", DefaultText: strconv.Itoa(serve.DefaultMaxPerAddress) + ", and no limit for loopback",
				Usage: "hold at most `N` connections from one address", Action: within(1, math.MaxInt32, "max-per-address"),
			},
			timeoutFlag("handshake-timeout", serve.DefaultHandshakeTimeout, "`TIME` to send a handshake or an HTTP request"),
			timeoutFlag("idle-timeout", serve.DefaultIdleTimeout, "`TIME` for which a connection may be unused"),
			timeoutFlag("write-timeout", serve.DefaultWriteTimeout, "`TIME` to accept the next 64 KB of an answer"),
			buildCacheFlag(),
			switchFlag("json", "log as JSON lines"),
		}, dialectFlags()...),
		Action: runServe,
	}
}

func runServe(c *cli.Context) error {
	options, err := serveOptions(c)
	if err != nil {
		return err
	}
	listener, err := listen(c.String("listen"))
	if err != nil {
		return err
	}
	name := c.Args().First()
	server, err := openServer(c, name, options)
	if err != nil {
		_ = listener.Close()
		return err
	}
	printResult("Serving %s on %s", name, listener.Addr())
	server.Serve(c.Context, listener)
	return nil
}

func listen(address string) (net.Listener, error) {
	// net.Listen would take an empty address, as from an unset shell variable, to mean every interface.
	if _, port, err := net.SplitHostPort(address); err != nil || port == "" {
		return nil, fault.New("--listen %q is not HOST:PORT", address).WithHint("write it like 127.0.0.1:43594, or :43594 to let other machines in")
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fault.New("%v", err).WithHint("stop whatever has that port, or choose another address with --listen")
	}
	return listener, nil
}

func serveOptions(c *cli.Context) (options serve.Options, err error) {
	options = serve.Options{
		Build:            uint32(c.Int("build")),
		MaxConnections:   c.Int("max-connections"),
		MaxPerAddress:    c.Int("max-per-address"),
		HandshakeTimeout: c.Duration("handshake-timeout"),
		IdleTimeout:      c.Duration("idle-timeout"),
		WriteTimeout:     c.Duration("write-timeout"),
		Log:              slog.New(slog.NewTextHandler(os.Stderr, nil)),
	}
	if c.Bool("json") {
		options.Log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	if options.Overrides, err = dialectOverrides(c); err != nil || !c.IsSet("rsa-key") {
		return options, err
	}
	key, name := c.String("rsa-key"), c.Args().First()
	_, checkout, _ := strings.Cut(name, ":") // of REV:PATH
	if safefile.Within(key, name) || checkout != "" && safefile.Within(key, checkout) {
		return options, fault.At(key, 0, "the private key is inside %s, and would be committed or published with it", name).
			WithHint("move it out of that folder")
	}
	options.Signer, err = serve.ReadSigner(key)
	return options, err
}

func openServer(c *cli.Context, name string, options serve.Options) (*serve.Server, error) {
	if site.Is(name) {
		return serve.NewSite(site.Handler(name), options), nil
	}
	followed := &followedSource{name: name, log: options.Log, options: sourceOptions(c)}
	return serve.NewCache(c.Context, followed, options)
}

// A followedSource is a SOURCE as the server sees it.
type followedSource struct {
	name    string
	options source.Options
	log     *slog.Logger
	warned  string // the warnings of the last build
}

func (s *followedSource) Stamp(ctx context.Context) (string, error) { return source.Stamp(ctx, s.name) }

func (s *followedSource) Open(ctx context.Context) (store.Reader, error) {
	opened, err := source.OpenPacked(ctx, s.name, s.options)
	endProgress() // the terminal now belongs to the log
	if err != nil {
		return nil, err
	}
	if warnings := opened.Warnings(); warnings.Error() != s.warned {
		s.warned = warnings.Error()
		serve.LogFaults(ctx, s.log, slog.LevelWarn, warnings)
	}
	return servedStore{opened.Store(), opened}, nil
}

// A servedStore closes its source with it.
type servedStore struct {
	store.Reader
	source *source.Source
}

func (s servedStore) Close() error {
	s.source.Close()
	return nil
}

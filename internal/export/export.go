// Package export writes what a source holds in the formats of other programs. Each is a row of [formats].
package export

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

// Stdout, as [Options.Out], leaves the one file in [Result.Data].
const Stdout = "-"

// Options say what to export, and where.
type Options struct {
	// What is an asset, a kind, or a word such as "keys".
	What string
	Out  string
	// Format is "" if the extension of Out gives it.
	Format string
	// Short leaves the id out of a symbol whose label is unique.
	Short    bool
	Progress progress.Func
}

// A Result is what was written.
type Result struct {
	Format string `json:"format"`
	Files  int    `json:"files"`
	// Skipped counts the assets of a kind that have nothing to write in the format, or that cannot be read.
	Skipped  int        `json:"skipped"`
	Warnings fault.List `json:"warnings,omitempty"`
	Data     []byte     `json:"-"`
}

// A job is what the requests of one export share.
type job struct {
	Options
	ctx      context.Context
	source   *source.Source
	renderer *render.Renderer
	warnings fault.Collector
	skipped  atomic.Int64
}

// A request asks a format for one main file.
type request struct {
	*job
	// what names the subject in messages.
	what string
	// kinds are two for the kind "map". assets are set for an asset, and are two for a map square.
	kinds  []string
	assets []*source.Asset
	// stem is the main file's name without its extension.
	stem string
}

// A file is one output. Its name is "" for the main one.
type file struct {
	name string
	data []byte
	// stream, if set, writes the content in place of data. It is for the one file of a whole kind.
	stream func(io.Writer) error
	// private is set if only the user may read it.
	private bool
}

func one(data []byte) []file { return []file{{data: data}} }

// nothing is the error for an asset that is sound, but has nothing to write in a format.
type nothing struct{ *fault.Fault }

func (n nothing) Unwrap() error { return n.Fault }

// Run exports from s.
func Run(ctx context.Context, s *source.Source, options Options) (*Result, error) {
	j := &job{Options: options, ctx: ctx, source: s, renderer: render.New(s)}
	r := request{job: j, what: j.What, stem: strings.TrimSuffix(filepath.Base(j.Out), filepath.Ext(j.Out))}
	subject, err := r.locate()
	if err != nil {
		return nil, err
	}
	f, err := r.pickFormat(subject)
	if err != nil {
		return nil, err
	}
	if err := r.checkSquares(); err != nil {
		return nil, err
	}
	result := &Result{Format: f.name}
	if f.subject == subject {
		err = r.writeOne(f, result)
	} else {
		err = r.writeFolder(f, result)
	}
	result.Skipped, result.Warnings = int(j.skipped.Load()), j.warnings.List()
	return result, err
}

// locate finds what the request names, and returns its subject.
func (r *request) locate() (subject string, err error) {
	if slices.ContainsFunc(formats, func(f format) bool { return f.subject == r.What }) && !strings.Contains(r.What, " ") {
		return r.What, nil
	}
	target, err := r.source.Locate(r.What)
	if err != nil {
		return "", err
	}
	target.File.Close()
	if target.Kinds != nil && target.Assets == nil {
		r.kinds = target.Kinds
		return aKind, nil
	}
	if r.assets, err = r.source.Resolve(r.What); err == nil {
		r.kinds = []string{r.assets[0].Kind}
	}
	return anAsset, err
}

func (r request) pickFormat(subject string) (format, error) {
	name := strings.ToLower(strings.TrimPrefix(cmp.Or(r.Format, filepath.Ext(r.Out), usualFormats[subject]), "."))
	var names []string
	var found format
	for _, f := range formats {
		if (f.subject == subject || subject == aKind && f.subject == anAsset) && (f.kinds == nil || slices.Contains(f.kinds, r.kinds[0])) {
			if names = append(names, f.name); f.name == name && found.subject != subject {
				found = f
			}
		}
	}
	slices.Sort(names)
	choice := strings.Join(slices.Compact(names), ", ")
	switch {
	case name == "":
		return found, fault.New("%s does not say which format to write", r.Out).WithHint("give it an extension, or add --format: %s", choice)
	case found.write == nil && subject == anAsset:
		return found, fault.New("%s cannot be exported as %s", r.What, name).WithHint("it can be written as %s; cachetool cat --decode prints an asset as a tree holds it", choice)
	case found.write == nil:
		return found, fault.New("%s cannot be exported as %s", r.What, name).WithHint("it can be written as %s", choice)
	case found.subject != subject && (r.Format == "" || r.Out == Stdout):
		return found, fault.New("%s is a kind, which makes a %s file for each asset", r.What, name).
			WithHint("give a folder and --format %s, or one asset, as in %s/0", name, r.What)
	}
	return found, nil
}

// checkSquares refuses maps that would have no scenery or no ground at all, as when the keys were forgotten.
// Most caches have a few squares that nobody has the key to, so among others those get only a warning.
func (r request) checkSquares() (err error) {
	for _, kind := range []string{"terrain", "locations"} {
		assets := slices.DeleteFunc(slices.Clone(r.assets), func(a *source.Asset) bool { return a.Kind != kind })
		if r.assets == nil && slices.Contains(r.kinds, kind) {
			if assets, err = r.source.Assets(kind); err != nil {
				return err
			}
		}
		for _, a := range assets {
			if _, err = a.Value(); err == nil {
				break
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r request) writeOne(f format, result *Result) error {
	files, err := f.write(r)
	if err != nil {
		return err
	}
	result.Files = len(files)
	switch {
	case r.Out != Stdout:
		main := r.Out
		if len(files) > 0 && files[0].name != "" {
			main = filepath.Join(r.Out, files[0].name)
		}
		if err := os.MkdirAll(filepath.Dir(main), 0o777); err != nil {
			return err
		}
		if len(files) == 1 && files[0].stream != nil {
			return safefile.Stream(main, 0o666, files[0].stream)
		}
		return save(main, files, safefile.WriteFile)
	case len(files) > 1:
		return fault.New("%s makes several files", f.name).WithHint("give a path in place of %s", Stdout)
	case files[0].stream != nil: // held back, so that a fault leaves nothing half printed
		var out bytes.Buffer
		err := files[0].stream(&out)
		result.Data = out.Bytes()
		return err
	}
	result.Data = files[0].data
	return nil
}

// save writes the main file last, so that it never lacks the others.
func save(main string, files []file, write func(string, []byte, os.FileMode) error) error {
	for _, f := range slices.Backward(files) {
		perm := os.FileMode(0o666)
		if f.private {
			perm = 0o600
		}
		if err := write(filepath.Join(filepath.Dir(main), cmp.Or(f.name, filepath.Base(main))), f.data, perm); err != nil {
			return err
		}
	}
	return nil
}

package publish

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/keyring"
	"cachetool/internal/release/site"
	"cachetool/layout"
)

var (
	// xteaKeyNames matches the usual lower-case names of key files. The binary ones have no content to be known by.
	xteaKeyNames = regexp.MustCompile(`^(keys|xteas)\.json$|\.mcx$|(xteas?|(xtea|packed|landscape|map)[-_]?keys)\.(bin|dat)$`)
	// mayBeXTEAKeys matches the lower-case paths that are worth opening as key files.
	mayBeXTEAKeys = regexp.MustCompile(`xtea|key.*\.(json|txt|zip)$|(^|/)\d+\.txt$`)
)

func isEnvName(name string) bool {
	return name == ".env" || name == ".envrc" || strings.HasPrefix(name, ".env.")
}

// includes reports whether the user has named a path of the manifest, from DIR or from the working folder.
func (o *Options) includes(name string) bool {
	onDisk, _ := filepath.Abs(filepath.Join(o.Dir, name))
	return slices.ContainsFunc(o.Include, func(named string) bool {
		absolute, err := filepath.Abs(named)
		return named != "" && (path.Clean(filepath.ToSlash(named)) == name || err == nil && absolute == onDisk)
	})
}

// refuseUnlessIncluded returns the fault of a path that is most likely in DIR by mistake.
func (o *Options) refuseUnlessIncluded(name, what string) error {
	if o.includes(name) {
		return nil
	}
	return fault.At(filepath.Join(o.Dir, name), 0, "%s, and every player would get it", what).
		WithHint("move it out of %s, or publish it with --include %s", o.Dir, name)
}

// refuseSecretNames finds the secrets that show in the names of files.
func (o *Options) refuseSecretNames(files []sourceFile) error {
	var faults fault.Collector
	trees := map[string]bool{}
	for _, file := range files {
		switch name := strings.ToLower(path.Base(file.path)); {
		case name == layout.ConfigName || name == layout.SidecarName || strings.EqualFold(name, layout.UnfinishedName):
			trees[path.Dir(file.path)] = true
		case isEnvName(name):
			faults.Add(o.refuseUnlessIncluded(file.path, "this file is where passwords are kept"))
		case xteaKeyNames.MatchString(name):
			faults.Add(o.refuseXTEAKeys(file))
		}
	}
	for folder := range trees {
		if folder == "." || !trees[path.Dir(folder)] { // a volume's folder goes with its tree
			faults.Add(o.refuseUnlessIncluded(folder, "this is the source of a cache, with any XTEA keys in it"))
		}
	}
	return faults.Err()
}

// refuseXTEAKeys also takes the name of the file's folder, as keys may come in thousands of files.
func (o *Options) refuseXTEAKeys(file sourceFile) error {
	if o.includes(path.Dir(file.path)) {
		return nil
	}
	return o.refuseUnlessIncluded(file.path, "this is a file of XTEA keys")
}

// search fails if a file's content is a secret. It copies the content to tee, which spares the caller reading it again.
func (p *publisher) search(ctx context.Context, file sourceFile, tee io.Writer) error {
	s := keySearch{seed: p.key.Seed(), room: expansionAllowance + expansionRatio*file.size}
	whole := site.Piece{Path: file.onDisk, Size: file.size}
	if err := whole.With(func(in *io.SectionReader) error { return s.searchFile(ctx, in, tee) }); err != nil {
		return err
	}
	name := strings.ToLower(file.path)
	mayBeXTEA := mayBeXTEAKeys.MatchString(name) || path.Ext(name) == ".json" && s.hasKeyField
	var ring keyring.Ring
	switch {
	case s.hasSigningKey:
		return fault.At(file.onDisk, 0, "this holds a copy of the private key, and every player would get it").WithHint("delete it")
	// Some libraries test themselves with keys that everyone has.
	case s.hasKey && s.isProgram:
		return p.refuseUnlessIncluded(file.path, "this program has a private key built in")
	case s.hasKey && s.isArchive:
		return p.refuseUnlessIncluded(file.path, "this archive has a private key in it")
	case s.hasKey:
		return fault.At(file.onDisk, 0, "this holds a private key, and every player would get it").WithHint("move it out of %s", p.Dir)
	case s.secretMember != "":
		return p.refuseUnlessIncluded(file.path, fmt.Sprintf("this archive has %q in it, where keys or passwords are kept", s.secretMember))
	case mayBeXTEA && ring.Load(file.onDisk) == nil && ring.Len() > 0:
		return p.refuseXTEAKeys(file)
	}
	return nil
}

// Package check finds content that packs, and would crash, hang or mislead the client. Every fault here has a code,
// which docs/checks.md lists.
//
// [Decode] and [Value] judge one asset, so the build cache can keep what they say. [Index] judges all of them together,
// afresh on every run.
package check

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/game"
	"cachetool/internal/index"
)

// Undecodable is the code of the fault that [Decode] finds.
const Undecodable = "undecodable"

const idTooHigh = "id-too-high"

// Decode reads an asset that is held as bytes. The value is nil if they do not decode.
func Decode(codec *asset.Codec, children []asset.Child) (asset.Value, fault.List) {
	value, err := codec.Decode(children)
	if err != nil {
		return nil, fault.List{fault.New("does not decode as %s, so the client would misread it or crash: %v", codec.Name, err).
			WithCode(Undecodable, "", "").
			WithHint("restore it; or if your client reads it, run cachetool upgrade --build, or change codecs/%s.yaml", codec.Name)}
	}
	return value, Value(value)
}

// EachAsset divides the children of a file into assets. decoder gives the codec of a child, or nil.
func EachAsset(children []asset.Child, decoder func(child uint32) *asset.Codec, visit func(*asset.Codec, []asset.Child)) {
	for i, child := range children {
		switch codec := decoder(child.ID); {
		case codec == nil:
		case codec.Family.SpansFile:
			visit(codec, children)
			return
		case i+1 == len(children) || children[i+1].ID != child.ID: // clients keep the later
			visit(codec, children[i:i+1])
		}
	}
}

// Value returns the faults that an asset has in itself.
func Value(value asset.Value) fault.List {
	if checker, ok := value.(asset.Checker); ok {
		return checker.Check()
	}
	return nil
}

// Place names the asset of a fault. It also gives its path, or in a cache its name in place of one.
func Place(a *index.Asset, f *fault.Fault) *fault.Fault {
	f.Asset = a.String()
	f.Path = cmp.Or(a.Path(), f.Asset)
	return f
}

type checker struct {
	*index.Index
	client *game.Client
	faults fault.Collector
}

// Index returns the faults between assets, and those against the limits in the index's client table.
func Index(ctx context.Context, x *index.Index) (fault.List, error) {
	c := &checker{Index: x, client: game.ClientOf(x.Codecs)}
	kinds := x.Kinds()
	err := parallel.ForEach(ctx, len(kinds)+1, func(i int) error {
		if i < len(kinds) {
			c.checkKind(kinds[i])
		} else {
			c.checkLimits()
			c.checkNames()
		}
		return nil
	})
	return c.faults.List(), err
}

// Added returns the faults of after that before lacks.
func Added(before, after fault.List) (added fault.List) {
	had := map[fault.Subject]bool{}
	for _, f := range before {
		had[f.Subject] = true
	}
	for _, f := range after {
		if !had[f.Subject] {
			added = append(added, f)
		}
	}
	return added
}

// Unneeded picks the assets that need not be read to tell whether a source has these faults.
func Unneeded(faults fault.List) index.Skip {
	assets, wholeKinds := map[string]map[uint32]bool{}, map[string]bool{"param": true}
	for _, f := range faults {
		kind, digits, _ := strings.Cut(f.Asset, "/")
		id, err := strconv.ParseUint(digits, 10, 32)
		if _, notVolume := strconv.Atoi(kind); err != nil || notVolume == nil || f.Code == idTooHigh {
			continue // the tables and the stored sizes tell those
		} else if assets[kind] == nil {
			assets[kind] = map[uint32]bool{}
		}
		target, rest, _ := strings.Cut(f.Value, "/")
		isFrame := strings.HasPrefix(f.Value, asset.FrameOf) && strings.Contains(rest, "/") // only its sprite tells if it exists
		if assets[kind][uint32(id)] = true; isFrame || slices.Contains(readTargets, f.Code) {
			wholeKinds[target] = true
		}
	}
	return func(codec *asset.Codec, id uint32) bool { return !wholeKinds[codec.Name] && !assets[codec.Name][id] }
}

// readTargets are the codes of faults that depend on what is in the target of a reference.
var readTargets = []string{"cycle", "wrong-link", "wrong-size"}

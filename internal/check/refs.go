package check

import (
	"cmp"
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/index"
)

// effects say what a client does without the target of a reference: by both kinds, or else by the target's.
var effects = map[[2]string]string{
	{"loc", "model"}: "a map that places this loc would never finish loading",
	{"", "model"}:    "the client would draw nothing",
	{"", "texture"}:  "the client would not draw the faces that have it",
	{"", "sprite"}:   "the client would draw nothing, or crash",
	{"", "seq"}:      "the client would crash when it plays it",
	{"", "anim"}:     "the client would not animate, or crash",
	{"", "synth"}:    "the client would play nothing",
	{"", "loc"}:      "the client would show nothing there",
	{"", "obj"}:      "the client would show a blank item",
}

func (c *checker) checkKind(name string) {
	var targets *index.Kind
	var targetKind string
	var sheet *index.Asset
	links, sides := links{}, c.client.Squares[name]
	for _, a := range c.Kind(name).Assets {
		for use := range a.Uses {
			if use.Unsure {
				continue
			} else if use.Kind != targetKind || targets == nil {
				targetKind, targets, sheet = use.Kind, c.Kind(use.Kind), c.Sheet(use.Kind)
			}
			if sheet.LacksFrame(use.ID) {
				c.report(use, "dangling-ref", target(use.Ref), "%s refers to frame %d of %s, which has %d: the client would crash as it draws the minimap", use.Field, use.ID, use.Kind, sheet.Extent().Frames).
					WithHint("add the frame to %s, or refer to another; they count from 0", cmp.Or(sheet.Path(), "it"))
			} else if to := targets.Asset(use.ID); to == nil && targets.Complete {
				c.dangling(use, fmt.Sprintf("%s %d", use.Kind, use.ID))
			} else if to != nil {
				c.checkTarget(use, to, sides)
				if Follows(c.client, name, use) {
					links[a] = append(links[a], use)
				}
			}
		}
	}
	c.checkVariants(links)
	c.checkCycles(c.Kind(name).Assets, links)
}

// checkTarget takes the sides that the target must have, if it is a picture.
func (c *checker) checkTarget(use index.Use, to *index.Asset, sides []uint16) {
	if use.HasChild && to.Spans() {
		if _, found := slices.BinarySearch(to.File.Children, use.Child); !found {
			c.dangling(use, fmt.Sprintf("child %d of %s %d", use.Child, use.Kind, use.ID))
		}
	}
	if sides != nil {
		if e := to.Extent(); e.Width > 0 && (e.Width != e.Height || !slices.Contains(sides, e.Width)) {
			c.report(use, "wrong-size", target(use.Ref), "%s is %s %d, of %d by %d pixels, on which the client would crash", use.Field, use.Kind, use.ID, e.Width, e.Height).
				WithHint("make %s a square with one of the sides %v", cmp.Or(to.Path(), "it"), sides)
		}
	}
	if use.Label == "" || use.Label == to.Label {
		return
	}
	if meant := c.meant(use.Ref); meant != nil {
		c.report(use, "wrong-label", use.String(), "%s is %s, but %s is %s %d, and the client goes by the id", use.Field, use.Ref, use.Label, use.Kind, meant.ID).
			WithHint("write %s, or %s if the id is right", asset.Ref{ID: meant.ID, Label: meant.Label}, asset.Ref{ID: to.ID, Label: to.Label})
	}
}

func (c *checker) dangling(use index.Use, what string) {
	effect := cmp.Or(effects[[2]string{use.From.Kind(), use.Kind}], effects[[2]string{"", use.Kind}], "the client would use a blank one, or crash")
	f := c.report(use, "dangling-ref", target(use.Ref), "%s refers to %s, which does not exist: %s", use.Field, what, effect).
		WithHint("add it, or refer to another")
	if meant := c.meant(use.Ref); meant != nil && meant.ID != use.ID {
		f.WithHint("write %s", asset.Ref{ID: meant.ID, Label: meant.Label})
	}
}

// target returns KIND/ID, and /CHILD if there is one.
func target(ref asset.Ref) string {
	if ref.HasChild {
		return fmt.Sprintf("%s/%d/%d", ref.Kind, ref.ID, ref.Child)
	}
	return fmt.Sprintf("%s/%d", ref.Kind, ref.ID)
}

func (c *checker) report(use index.Use, code, value, format string, args ...any) *fault.Fault {
	f := Place(use.From, fault.At("", use.Line, format, args...).WithCode(code, use.Field, value))
	c.faults.Add(f)
	return f
}

// meant returns the asset that has a reference's label, or nil if none or several have it.
func (c *checker) meant(ref asset.Ref) *index.Asset {
	if ref.Label == "" {
		return nil
	} else if labelled := c.Kind(ref.Kind).Labelled(ref.Label); len(labelled) == 1 {
		return labelled[0]
	}
	return nil
}

package check

import (
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/game"
	"cachetool/internal/index"
)

// links are the references of one kind to itself that clients follow.
type links map[*index.Asset][]index.Use

// Follows reports whether a reference from this kind is one that can make a cycle, or a wrong link.
func Follows(client *game.Client, kind string, use index.Use) bool {
	if use.Kind != kind {
		return false
	}
	top := use.Field[:strings.IndexAny(use.Field+".", ".[")]
	return strings.HasSuffix(use.Field, asset.LinkSuffix) || strings.HasSuffix(use.Field, asset.TemplateSuffix) || slices.Contains(client.Recursive[kind], top)
}

// find returns the last reference in the field stem+suffix, as that is the one that the client keeps.
func (l links) find(a *index.Asset, stem, suffix string) (index.Use, bool) {
	for _, use := range slices.Backward(l[a]) {
		if rest, ok := strings.CutSuffix(use.Field, suffix); ok && rest == stem {
			return use, true
		}
	}
	return index.Use{}, false
}

// pointsBack returns the stem of a link from an ordinary item to its variant, which loading the item does not follow.
func (l links) pointsBack(use index.Use) (stem string, ok bool) {
	if stem, ok = strings.CutSuffix(use.Field, asset.LinkSuffix); ok {
		_, isVariant := l.find(use.From, stem, asset.TemplateSuffix)
		return stem, !isVariant
	}
	return "", false
}

func (c *checker) checkVariants(l links) {
	for a, uses := range l {
		for _, use := range uses {
			stem, ok := l.pointsBack(use)
			if !ok {
				continue
			}
			variant := c.Asset(use.Kind, use.ID)
			_, isVariant := l.find(variant, stem, asset.TemplateSuffix)
			if owner, linked := l.find(variant, stem, asset.LinkSuffix); isVariant && linked && owner.ID != a.ID {
				c.report(use, "wrong-link", target(use.Ref), "%s is %s %d, which is the %s of %[2]s %[5]d, so players would get that one in exchange",
					use.Field, use.Kind, use.ID, stem, owner.ID).
					WithHint("remove the line, or add a %s whose %s is %d", stem, use.Field, a.ID)
			}
		}
	}
}

// checkCycles reports the reference that closes each cycle, searching from the lowest id.
func (c *checker) checkCycles(assets []*index.Asset, l links) {
	if len(l) == 0 {
		return
	}
	const open, done = 1, 2
	state := make(map[*index.Asset]int, len(l))
	var visit func(a *index.Asset)
	visit = func(a *index.Asset) {
		state[a] = open
		for _, use := range l[a] {
			to := c.Asset(use.Kind, use.ID)
			if _, back := l.pointsBack(use); back {
				continue
			} else if state[to] == open {
				c.report(use, "cycle", target(use.Ref), "%s is %s %d, which leads back to this %[2]s: the client would overflow its stack", use.Field, use.Kind, use.ID).
					WithHint("refer to one that does not")
			} else if state[to] == 0 {
				visit(to)
			}
		}
		state[a] = done
	}
	for _, a := range assets {
		if l[a] != nil && state[a] == 0 {
			visit(a)
		}
	}
}

package edit

import (
	"cmp"
	"slices"

	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
)

// An npc has its own animations in Old School and early RS2, and refers to a base animation set (bas) in later RS2.

var gaits = []string{"walk", "run", "crawl"}

// inlineBas gives an npc the animations of its base animation set.
func (p *porter) inlineBas(d *draft) error {
	id := d.Get("bas").Int(-1)
	if id < 0 {
		return nil
	}
	value, err := p.from.Load("bas", uint32(id))
	doc, ok := value.(*shape.Document)
	if !ok {
		return cmp.Or[error](err, fault.New("it needs bas/%d, which is missing", id))
	}
	d.remove("bas")
	bas, taken := &doc.Root, []string{"anims"}
	take := func(key string, fallback int64) int64 {
		taken = append(taken, key)
		return bas.Get(key).Int(fallback)
	}
	setAnim := func(key string, seq int64) {
		if seq >= 0 {
			d.set(key, "%d", seq)
		}
	}
	setAnim("idle_anim", bas.Get("anims").Get("idle").Int(-1))
	for _, gait := range gaits {
		ahead := take(gait, bas.Get("anims").Get(gait).Int(-1))
		back, left, right := take(gait+"_back", ahead), take(gait+"_left", ahead), take(gait+"_right", ahead)
		if ahead < 0 || back == ahead && left == ahead && right == ahead {
			setAnim(gait+"_anim", ahead)
		} else {
			d.set(gait+"_anims", "{forward: %d, back: %d, left: %d, right: %d}", ahead, back, left, right)
		}
	}
	setAnim("turn_left_anim", take("idle_turn_left", -1))
	setAnim("turn_right_anim", take("idle_turn_right", -1))
	for _, member := range bas.Items() {
		if field := "bas." + member.Key(); !slices.Contains(taken, member.Key()) && !slices.Contains(d.dropped, field) {
			d.dropped = append(d.dropped, field)
		}
	}
	return nil
}

// makesBas reports whether npcs must be given a bas. The source then seems to have one with the id of each npc.
func (p *porter) makesBas() bool {
	if p.from.Kind("bas") != nil || p.Kind("bas") == nil || p.Kind("npc") == nil {
		return false
	}
	npc, ok := p.Kind("npc").Kind.(*shape.Kind)
	return ok && !npc.HasKey("idle_anim")
}

// origin returns the asset of the source that one is made from.
func (p *porter) origin(key Key) Key {
	if key.Kind == "bas" && p.makesBas() {
		key.Kind = "npc"
	}
	return key
}

// extractBas takes an npc's animations out of its draft, and returns them as the text of a bas.
func extractBas(npc *draft) string {
	bas := &draft{}
	take := func(key string) *shape.Node {
		npc.remove(key)
		return npc.Get(key)
	}
	set := func(key string, seq *shape.Node) {
		if seq != nil {
			bas.set(key, "%d", seq.Int(0))
		}
	}
	idle := take("idle_anim")
	for _, gait := range gaits {
		ahead, all := take(gait+"_anim"), take(gait+"_anims")
		if ahead = cmp.Or(all.Get("forward"), ahead); gait != "walk" {
			set(gait, ahead)
		} else if idle != nil || ahead != nil {
			bas.set("anims", "{idle: %d, walk: %d}", idle.Int(-1), ahead.Int(-1))
		}
		for _, way := range []string{"back", "left", "right"} {
			set(gait+"_"+way, all.Get(way))
		}
	}
	set("idle_turn_left", take("turn_left_anim"))
	set("idle_turn_right", take("turn_right_anim"))
	return bas.text
}

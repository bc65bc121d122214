package instrument

import (
	"fmt"
	"strings"

	"cachetool/internal/asset/packet"
)

// An envelope is how a note's volume and pitch change with time.
type envelope struct {
	attack, release curve
	decay           int64
	// These say how much faster each part is for higher keys.
	attackScale, releaseScale, decayScale   int64
	vibratoRate, vibratoDepth, vibratoDelay int64
}

func (e envelope) String() string {
	return fmt.Sprintf("{attack: %s, release: %s, decay: %d, key_scaling: [%d, %d, %d], vibrato: {rate: %d, depth: %d, delay: %d}}",
		e.attack, e.release, e.decay, e.attackScale, e.releaseScale, e.decayScale, e.vibratoRate, e.vibratoDepth, e.vibratoDelay)
}

// A curve is levels by time or by key.
type curve []point

type point struct{ at, level int64 }

func (c curve) String() string {
	points := make([]string, len(c))
	for i, p := range c {
		points[i] = fmt.Sprintf("[%d, %d]", p.at, p.level)
	}
	return "[" + strings.Join(points, ", ") + "]"
}

func (c curve) readLevels(r *packet.Reader) {
	for i := range c {
		c[i].level = r.Int(1)
	}
}

// readSteps reads where each point but the first is.
func (c curve) readSteps(r *packet.Reader) {
	for i := 1; i < len(c); i++ {
		c[i].at = c[i-1].at + 1 + r.Uint(1)
	}
}

// readCounts makes room for the envelopes and curves, and returns the envelope of each of so many runs of keys.
func (in *instrument) readCounts(r *packet.Reader, runs int) []byte {
	if runs > keyCount {
		r.Fail("there are more runs of envelopes than keys")
		return nil
	}
	// The first two runs have new envelopes. After them 0 is a new one, and other numbers skip the one before.
	chosen, count := []byte{0, 1}[:min(runs, 2)], min(runs, 2)
	for len(chosen) < runs {
		n := int(r.Uint(1))
		if n == 0 {
			n, count = count, count+1
		} else if n <= int(chosen[len(chosen)-1]) {
			n--
		}
		if chosen = append(chosen, byte(n)); n >= count {
			r.Fail("keys have envelope %d, of %d", n, count)
		}
	}
	in.envelopes = make([]envelope, count)
	for i := range in.envelopes {
		e := &in.envelopes[i]
		e.attack = make(curve, r.Uint(1))
		if steps := r.Uint(1); steps > 0 { // from full volume to none
			e.release = make(curve, steps+1)
			e.release[0].level = 64
		}
	}
	in.volumeCurve, in.panCurve = make(curve, r.Uint(1)), make(curve, r.Uint(1))
	return chosen
}

func (in *instrument) readEnvelopes(r *packet.Reader) {
	each := func(read func(*envelope)) {
		for i := range in.envelopes {
			read(&in.envelopes[i])
		}
	}
	byteIf := func(present bool) int64 {
		if !present {
			return 0
		}
		return r.Uint(1)
	}
	each(func(e *envelope) {
		if e.attack.readLevels(r); len(e.release) > 0 {
			e.release[1 : len(e.release)-1].readLevels(r)
		}
	})
	in.volumeCurve.readLevels(r)
	in.panCurve.readLevels(r)
	each(func(e *envelope) { e.release.readSteps(r) })
	each(func(e *envelope) { e.attack.readSteps(r) })
	for _, c := range []curve{in.volumeCurve, in.panCurve} {
		if len(c) > 0 {
			c[0].at = r.Uint(1)
			c.readSteps(r)
		}
	}
	each(func(e *envelope) { e.decay = r.Uint(1) })
	each(func(e *envelope) {
		e.attackScale, e.releaseScale, e.decayScale = byteIf(len(e.attack) > 0), byteIf(len(e.release) > 0), byteIf(e.decay > 0)
	})
	each(func(e *envelope) { e.vibratoRate = r.Uint(1) })
	each(func(e *envelope) { e.vibratoDepth = byteIf(e.vibratoRate > 0) })
	each(func(e *envelope) { e.vibratoDelay = byteIf(e.vibratoDepth > 0) })
}

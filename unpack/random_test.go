package unpack_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"cachetool/internal/js5"
	"cachetool/unpack"
)

var seeds = flag.Uint64("seeds", 30, "how many random histories to try")

// randomCache piles shapes onto a few files. Ids come from a small range, so that two caches collide.
func randomCache(t *testing.T, random *rand.Rand) *cacheSpec {
	c := &cacheSpec{}
	for _, id := range []uint8{2, 5, 7, 8} {
		if random.IntN(4) == 0 {
			continue
		}
		v := newVolume(id)
		for _, id := range []uint32{0, 1, 2, 10} {
			if f := newFile(id); random.IntN(4) > 0 {
				f.Revision, f.Data[0] = random.Int32N(3), sample(random.Uint32N(3))
				v.Files = append(v.Files, f)
			}
		}
		c.volumes = append(c.volumes, v)
		for i := random.IntN(8); i > 0 && len(v.Files) > 0; i-- {
			if s, f := shapes[random.IntN(len(shapes))], v.Files[random.IntN(len(v.Files))]; !s.large {
				t.Logf("%d/%d: %s", id, f.ID, s.name)
				s.give(subject{c, v, f})
			}
		}
		if v.ID != 40 {
			v.ID = id
		}
	}
	return c
}

func randomOptions(random *rand.Rand, c *cacheSpec) unpack.Options {
	options := unpack.Options{Force: true, Decode: random.IntN(3) == 0}
	stored := c.build()
	for _, v := range c.volumes {
		if exists := stored[js5.TableAddress(v.ID)] != nil || slices.Contains(stored.Volumes(), v.ID); exists && random.IntN(5) == 0 {
			options.Whole = append(options.Whole, v.ID)
		}
	}
	return options
}

// Whatever a tree held before, it packs to the cache that was last unpacked over it.
func TestRandomCachesOverEachOther(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			b, random := newBench(t), rand.New(rand.NewPCG(seed, 0))
			for range 3 {
				c := randomCache(t, random)
				cache, options := b.save(c), randomOptions(random, c)
				options.Names = b.nameList()[:random.IntN(2)]
				t.Logf("unpacking with %+v", options)
				if random.IntN(3) == 0 {
					b.interrupt(cache, options)
				}
				result := b.unpack(cache, options)
				b.expectPacksTo(cache)
				b.expectSettled(cache, options, result)

				if options.Repair = true; random.IntN(3) == 0 {
					t.Log("repairing")
					result = b.unpack(cache, options)
					b.expectSettled(cache, options, result)
					for _, finding := range b.verify(b.pack()).Faults {
						if finding.Kind != "damaged" {
							t.Errorf("after repair: %+v", finding)
						}
					}
				}
			}
		})
	}
}

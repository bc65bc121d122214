package game

import (
	"testing"

	"cachetool/internal/js5"
)

func TestAcceptsTrailer(t *testing.T) {
	const unixTime = 1_700_000_000
	for _, c := range []struct {
		client       Profile
		revision     int32
		narrow, wide bool
	}{
		{Profile{OSRS, 232}, 7, true, false},
		{Profile{OSRS, 233}, 7, true, true},
		{Profile{OSRS, 0}, 7, true, true},
		{Profile{OSRS, 235}, unixTime, false, true},
		{Profile{RS2, 530}, 7, true, false},
		{Profile{RS2, 667}, unixTime, true, false},
		{Profile{}, unixTime, true, true},
	} {
		for width, want := range map[int]bool{0: false, 2: c.narrow, 4: c.wide} {
			if got := c.client.AcceptsTrailer(js5.AppendTrailer(nil, c.revision, width), c.revision); got != want {
				t.Errorf("%v, revision %d in %d bytes: %v", c.client, c.revision, width, got)
			}
		}
	}
}

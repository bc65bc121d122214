package js5_test

import (
	"runtime"
	"testing"

	"cachetool/internal/js5"
	"cachetool/xtea"
)

func wantCheapRefusal(t *testing.T, what, want string, megabytes uint64, attempt func() error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := attempt()
	runtime.ReadMemStats(&after)
	wantError(t, what, err, want)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > megabytes<<20 {
		t.Errorf("%s: refusing it took %d bytes", what, spent)
	}
}

func TestContainerClaimsCostNothing(t *testing.T) {
	try := func(what, want string, stored []byte) {
		wantCheapRefusal(t, what, want, 8, func() error {
			_, err := decode(stored, xtea.Key{})
			return err
		})
	}
	try("2 GB stored", "the limit is", unhex("00 7FFFFFFF 00"))
	try("the limit stored", "6 are stored", unhex("00 08000000 00"))
	for compression := js5.Bzip2; compression <= js5.LZMA; compression++ {
		payload := payloadOf(compression, []byte("cachetool"))
		if compression == js5.LZMA {
			copy(payload[1:], unhex("00000004")) // a dictionary of 64 MiB
		}
		try(compression.String()+" of 2 GB", "the limit is", wrap(compression, 1<<31-1, payload))
		try(compression.String()+" at the limit", "bad "+compression.String(), wrap(compression, js5.MaxContent, payload))
	}
}

func TestBombsStopAtTheirClaim(t *testing.T) {
	zeros := make([]byte, 16<<20)
	for compression := js5.Bzip2; compression <= js5.LZMA; compression++ {
		payload := payloadOf(compression, zeros)
		wantCheapRefusal(t, compression.String(), "bad "+compression.String(), 4, func() error {
			_, err := decode(wrap(compression, 1000, payload), xtea.Key{})
			return err
		})
	}
}

func TestTableClaimsCostNothing(t *testing.T) {
	for hex, want := range map[string]string{
		"07 00000000 00 FFFFFFFF":                             "claims 2147483647 files, and the limit is",
		"07 00000000 00 80080000":                             "claims 524288 files, but only 0 bytes follow",
		"07 00000000 00 0001 0000 00000000 00000000 FFFFFFFF": "claims 2147483647 children, and the limit is",
		"07 00000000 00 0001 0000 00000000 00000000 80800000": "claims 8388608 children, but only 0 bytes follow",
	} {
		wantCheapRefusal(t, hex, want, 1, func() error {
			_, err := js5.ParseTable(unhex(hex))
			return err
		})
	}
}

func TestArchiveClaimsCostNothing(t *testing.T) {
	for _, c := range []struct {
		hex, want string
		count     int
	}{{"00", "the limit is", js5.MaxChildren}, {"01", "cannot hold", 1 << 20}} {
		wantCheapRefusal(t, c.hex, c.want, 1, func() error {
			_, err := js5.Split(unhex(c.hex), c.count)
			return err
		})
	}
}

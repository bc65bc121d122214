package store

import (
	"bytes"
	"testing"

	"cachetool/internal/js5"
)

func TestEveryContainerThatNeedsATagIsWatched(t *testing.T) {
	needing := 0
	for size := 0; size < 140_000; size += 1 + size/6 {
		for _, content := range [][]byte{noise(1, size), noise(2, size&^255), noise(3, size|255), bytes.Repeat([]byte("cache"), size/50)} {
			container := js5.Encode(content, gzipped)
			if needs := container.NeedsTag(content); mayHideEdits(container) != needs {
				t.Errorf("%d bytes: NeedsTag is %t", len(content), needs)
			} else if needs {
				needing++
			}
		}
	}
	if needing < 50 {
		t.Errorf("only %d containers end in a stored block", needing)
	}
}

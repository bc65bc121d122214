package cli

import "testing"

func TestOnlyPlainTextReachesATerminal(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "a\tb\r\nc\n": true, "Croeso £5 ŵ": true,
		"\x00": false, "\x1b[2J": false, "\u009b2J": false, "hidden\rshown": false, "\u202eevil": false, "\xa3": false, "\x7f": false,
	} {
		if got := isPlainText([]byte(text)); got != want {
			t.Errorf("isPlainText(%q) = %v", text, got)
		}
	}
}

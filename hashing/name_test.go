package hashing

import "testing"

func TestName(t *testing.T) {
	for name, want := range map[string]int32{
		"": 0, "huffman": 1258058669, "HUFFMAN": 1258058669, "title.jpg": -2136884405, "scape main": 1120933843,
		"l50_50": -1152549421, "[proc,min]": -1850448154, "é": -23, "É": -23, "€": -128, "猫": '?', "\x00": '?',
	} {
		if got := Name(name); got != want {
			t.Errorf("Name(%q) = %d, want %d", name, got, want)
		}
	}
	if got := NameWithCase("Ab"); got != 'A'*31+'b' {
		t.Errorf("NameWithCase(Ab) = %d", got)
	}
}

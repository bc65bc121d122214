package publish

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Private keys are known by their DER structure, as bytes or in base64 or hex, and not by their PEM label.
// Programs that only read keys hold the labels too, and a key pasted into a setting has lost them.

// derKeys are what follows the outer SEQUENCE header in each form of private key.
var derKeys = regexp.MustCompile("^(" + strings.Join([]string{
	"02010[01]30..06",                    // PKCS #8: a version and an algorithm
	"02010[01]02(41|61|81..|82....)00",   // PKCS #1 and DSA: a version and a modulus
	"02010104(1c|20|30|42)",              // SEC 1: a version and a scalar
	"30(81)?..06..2a864886f70d01(05|0c)", // encrypted PKCS #8: a password-based cipher
}, "|") + ")")

// A keyStore is how a kind of key store starts, and the object identifier that marks a private key in it.
// A store of certificates alone, such as the one in every Java runtime, has none.
type keyStore struct{ magic, keyEntry string }

var keyStores = []keyStore{
	{"\x30", "\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01\x02"},     // PKCS #12
	{"\x30", "\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01\x01"},     // PKCS #12, not encrypted
	{"\xfe\xed\xfe\xed", "\x2b\x06\x01\x04\x01\x2a\x02\x11\x01"}, // JKS
	{"\xce\xce\xce\xce", "\x2b\x06\x01\x04\x01\x2a\x02\x13\x01"}, // JCEKS
}

// textKeys are the forms that show no DER. The word is far quicker to look for than the pattern.
var textKeys = []struct {
	word    string
	pattern *regexp.Regexp
}{
	{"DEK-Info: ", regexp.MustCompile(`DEK-Info: [\w-]+,[[:xdigit:]]{16}`)},
	{"PGP PRIVATE", regexp.MustCompile(`(?s)BEGIN PGP PRIVATE KEY BLOCK-----(\s|\\[rn]).{0,200}[\w+/]{60}`)},
	{"Private-Lines: ", regexp.MustCompile(`Private-Lines: \d+\s+[\w+/]{40}`)}, // PuTTY
	{"AGE-SECRET-KEY-1", regexp.MustCompile(`AGE-SECRET-KEY-1[0-9A-Z]{58}`)},
	{`"kty"`, regexp.MustCompile(`"d"\s*:\s*"[\w-]{43}`)}, // JSON Web Key
	{"<RSAKeyValue", regexp.MustCompile(`<D>[\w+/]{43}`)}, // .NET
}

// findPrivateKeys reports whether data holds any private key, and whether it holds the one with this seed.
func findPrivateKeys(data, seed []byte) (anyKey, thisKey bool) {
	thisKey = bytes.Contains(data, seed)
	anyKey = isBinaryKey(data)
	for _, form := range textKeys {
		anyKey = anyKey || bytes.Contains(data, []byte(form.word)) && form.pattern.Match(data)
	}
	for run := range base64Runs(data) {
		fromBase64, _ := base64.RawStdEncoding.AppendDecode(nil, run) // both return what they could decode
		fromHex, _ := hex.AppendDecode(nil, bytes.TrimPrefix(run, []byte("0x")))
		for _, decoded := range [][]byte{fromBase64, fromHex} {
			isPEM := bytes.HasPrefix(decoded, []byte("-----BEGIN")) && bytes.Contains(decoded, []byte("PRIVATE KEY"))
			anyKey, thisKey = anyKey || isPEM || isBinaryKey(decoded), thisKey || bytes.Contains(decoded, seed)
		}
	}
	return anyKey || thisKey, thisKey
}

// isBinaryKey reports whether data starts as a private key does, or is a key store with one in it.
func isBinaryKey(data []byte) bool {
	const sequence, longForm, enough = 0x30, 0x80, 24
	if len(data) >= enough && data[0] == sequence && data[1] <= longForm+2 {
		header := 2 + max(0, int(data[1])-longForm)
		if derKeys.MatchString(hex.EncodeToString(data[header:enough])) {
			return true
		}
	}
	return bytes.HasPrefix(data, []byte("openssh-key-v1\x00\x00")) || slices.ContainsFunc(keyStores, func(s keyStore) bool {
		return bytes.HasPrefix(data, []byte(s.magic)) && bytes.Contains(data, []byte(s.keyEntry))
	})
}

var isBase64 = func() (table [256]bool) {
	for _, b := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		table[b] = true
	}
	return table
}()

// base64Runs yields each stretch of base64 digits that is long enough to be a line of a key.
func base64Runs(data []byte) iter.Seq[[]byte] {
	const shortest = 40
	return func(yield func([]byte) bool) {
		for start := 0; start+shortest <= len(data); {
			// Looking from the far end skips most bytes of other data.
			end := start + shortest
			first := end
			for first > start && isBase64[data[first-1]] {
				first--
			}
			if first > start {
				start = first
				continue
			}
			for end < len(data) && isBase64[data[end]] {
				end++
			}
			if start > 0 && data[start-1] == '\\' { // the n of an escaped line end
				start++
			}
			if !yield(data[start:end]) {
				return
			}
			start = end
		}
	}
}

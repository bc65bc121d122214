package js5

import (
	"bytes"
	"crypto/rsa"
	"fmt"
	"math/big"

	"cachetool/hashing"
	"cachetool/xtea"
)

// MasterFormat is a layout of the master index. It follows the client's build, and no cache shows which to use.
type MasterFormat uint8

// The master index formats, oldest first.
const (
	MasterOriginal MasterFormat = iota
	MasterVersioned
	MasterDigests
	MasterLengths
)

// MasterFormatNames is indexed by [MasterFormat].
var MasterFormatNames = []string{"original", "versioned", "digests", "lengths"}

func (f MasterFormat) String() string { return MasterFormatNames[f] }

// Signed reports whether the format has a count, digests and a signature block.
func (f MasterFormat) Signed() bool { return f >= MasterDigests }

// A MasterEntry describes one volume's table. A volume with no table has the zero entry.
type MasterEntry struct {
	CRC         int32
	Revision    int32
	Capacity    int32 // the highest file id, plus 1
	TotalLength int32
	Digest      Digest
}

// MasterEntry describes the table, which is stored in container.
func (t *Table) MasterEntry(container []byte) MasterEntry {
	entry := MasterEntry{CRC: CRC(container), Revision: t.Revision, Digest: DigestOf(container)}
	for i := range t.Entries {
		entry.Capacity = int32(t.Entries[i].ID) + 1
		entry.TotalLength += t.Entries[i].ContentLength
	}
	return entry
}

func (e *MasterEntry) code(format MasterFormat, c fieldCoder) {
	c.word(&e.CRC)
	if format >= MasterVersioned {
		c.word(&e.Revision)
	}
	if format == MasterLengths {
		c.word(&e.Capacity)
		c.word(&e.TotalLength)
	}
	if format.Signed() {
		c.digest(&e.Digest)
	}
}

// MinSignerBits is the size of the smallest RSA modulus that can hold the signature block.
const MinSignerBits = 520

// EncodeMaster returns the master index of the volumes from 0 up.
// With no signer the signature block stays plain, which only clients without a key accept.
func EncodeMaster(format MasterFormat, entries []MasterEntry, signer *rsa.PrivateKey) Container {
	body := masterBody(format, entries)
	if format.Signed() {
		digest := hashing.Whirlpool(body)
		body = append(body, sign(append([]byte{0x0A}, digest[:]...), signer)...)
	}
	// Clients read the body in place, so it is never compressed.
	return Encode(body, Jagex(None))
}

// masterBody is all that comes before the signature.
func masterBody(format MasterFormat, entries []MasterEntry) []byte {
	w := &tableWriter{}
	if format.Signed() {
		w.out = append(w.out, byte(len(entries)))
	}
	for i := range entries {
		entries[i].code(format, w)
	}
	return w.out
}

// sign is RSA without padding, in the signed form of Java's BigInteger.
func sign(block []byte, signer *rsa.PrivateKey) []byte {
	if signer == nil {
		return block
	}
	signature := new(big.Int).Exp(new(big.Int).SetBytes(block), signer.D, signer.N)
	return signature.FillBytes(make([]byte, signature.BitLen()/8+1))
}

// ParseMaster returns the entries of a master index. It does not check the signature.
func ParseMaster(format MasterFormat, container Container) ([]MasterEntry, error) {
	body, err := container.Decode(xtea.Key{})
	if err != nil {
		return nil, err
	}
	r := &tableReader{rest: body}
	count := len(body) / (4 << format)
	if format.Signed() {
		count = int(r.take(1)[0])
	}
	entries := make([]MasterEntry, min(count, TableVolume))
	for i := range entries {
		entries[i].code(format, r)
	}
	const leastSignature = 64
	if r.err != nil || format.Signed() && len(r.rest) < leastSignature || !format.Signed() && len(r.rest) > 0 {
		return nil, fmt.Errorf("%d bytes are not a master index of the %s format", len(body), format)
	}
	return entries, nil
}

// MasterFormatOf finds the format in which stored describes these entries, whatever its signature.
func MasterFormatOf(stored []byte, entries []MasterEntry) (MasterFormat, bool) {
	container, _, err := Cut(stored)
	if err != nil {
		return MasterVersioned, false
	}
	for _, format := range []MasterFormat{MasterLengths, MasterDigests, MasterVersioned, MasterOriginal} {
		found, err := ParseMaster(format, container)
		if err == nil && bytes.Equal(masterBody(format, found), masterBody(format, entries)) {
			return format, true
		}
	}
	return MasterVersioned, false
}

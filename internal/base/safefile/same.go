package safefile

import (
	"crypto/sha256"
	"io"
	"os"
)

// SameContent reports whether two paths are regular files that can be read, and hold the same bytes.
func SameContent(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	if errA != nil || errB != nil || !infoA.Mode().IsRegular() || !infoB.Mode().IsRegular() || infoA.Size() != infoB.Size() {
		return false
	}
	sum := hashFile(a)
	return sum != "" && sum == hashFile(b)
}

// hashFile returns "" for a file that cannot be read.
func hashFile(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close() //nolint:errcheck // read only
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return ""
	}
	return string(sum.Sum(nil))
}

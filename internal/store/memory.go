package store

import (
	"bytes"
	"slices"

	"cachetool/internal/js5"
)

// Memory is a small cache held in a map of stored bytes.
type Memory map[js5.Address][]byte

// Volumes implements [Reader].
func (m Memory) Volumes() []uint8 {
	var volumes []uint8
	for address := range m {
		volumes = append(volumes, address.Volume)
	}
	slices.Sort(volumes)
	return slices.Compact(volumes)
}

// Files implements [Reader].
func (m Memory) Files(volume uint8) []uint32 {
	var files []uint32
	for address := range m {
		if address.Volume == volume {
			files = append(files, address.File)
		}
	}
	slices.Sort(files)
	return files
}

// Read implements [Reader].
func (m Memory) Read(address js5.Address) ([]byte, error) {
	stored, ok := m[address]
	if !ok {
		return nil, ErrAbsent
	}
	return bytes.Clone(stored), nil
}

// Traits implements [Reader].
func (m Memory) Traits() Traits { return Traits{} }

// Close implements [Reader].
func (m Memory) Close() error { return nil }

//go:build !linux

package cli

import "testing"

func memoryDir(t *testing.T) string { return t.TempDir() }

// Package view is on its way out: use source.
package view

import "cachetool/internal/source"

// File is [source.StoredFile].
type File = source.StoredFile

// These are those of source.
const (
	Absent      = source.Absent
	Unreadable  = source.Lost
	Closed      = source.Closed
	Undecodable = source.Undecodable
	Locked      = source.Locked
	Opened      = source.Opened
	OK          = source.OK
	Stale       = source.Stale
)

package store

import "io/fs"

// inode is not part of what Windows tells about a file, so size and time must do.
func inode(fs.FileInfo) uint64 { return 0 }

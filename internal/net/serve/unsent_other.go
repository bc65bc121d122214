//go:build !linux && !darwin

package serve

import "net"

// limitUnsent has no socket option to set here. Windows fits its send buffer to the link unasked.
func limitUnsent(net.Conn) {}

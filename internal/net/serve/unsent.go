//go:build linux || darwin

package serve

import (
	"net"

	"golang.org/x/sys/unix"
)

// limitUnsent stops the kernel from taking megabytes of prefetched files that an urgent one could not pass.
// Unlike a small send buffer, it leaves the bytes in flight unlimited. A connection works without it.
func limitUnsent(conn net.Conn) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, writeSize)
		})
	}
}

package serve

import (
	"net"
	"net/netip"
	"testing"
)

func TestOrigins(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.7:1": "192.0.2.7/32", "[::ffff:192.0.2.7]:2": "192.0.2.7/32",
		"[2001:db8::1:2]:3": "2001:db8::/64", "[fe80::1%eth0]:4": "fe80::/64", "[::1]:5": "::1/128",
	} {
		if got := origin(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(remote))); got.String() != want {
			t.Errorf("%s counts as %s, want %s", remote, got, want)
		}
	}
}

package wire

// The world list is no part of JS5, but the client of build 530 will not show its login screen without one.
const (
	// WorldListService is the first byte of a request for the world list.
	WorldListService = 255
	// WorldListRequestSize counts that byte, and the checksum of the list that the client has.
	WorldListRequestSize = 5
	// EmptyWorldList is the whole answer of a server with no worlds.
	EmptyWorldList = "\x00\x00\x0a" + // accepted, and the length of the rest
		"\x01\x01" + // version 1, and a list follows
		"\x00\x00\x00\x00" + // no countries, the lowest and highest id, no worlds
		"\x00\x00\x00\x00" // the checksum
)

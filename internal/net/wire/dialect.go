package wire

import "cachetool/internal/js5"

// The builds at which the protocol changes. Old School counts from 1, below the first RS2 build that speaks JS5.
// Where a change is only known to lie between two builds, [Overrides] serve those in between.
const (
	firstSeeded       = 223
	firstRS2          = 400
	firstVersioned    = 456
	firstConnected    = 500 // after 435, by 550
	firstDigests      = 605
	firstStartupSizes = 615 // by 621
	first27Sizes      = 622 // after 621, by 667
	firstLong         = 700 // after 667, by 718
	firstWide         = 742 // after 718
	firstLengths      = 818
	firstBlocks       = 876 // after 742
	lastJava          = 910 // later clients are NXT
)

// A Dialect is what differs between builds once the handshake is over.
type Dialect struct {
	Framing Framing
	Master  js5.MasterFormat
	// StartupSizes is how many 4-byte download sizes follow [Accepted]. Clients wait for all of them.
	StartupSizes int
}

// Overrides replace parts of the dialect that a handshake implies. Nil leaves a part as it is.
type Overrides struct {
	Framing      *Framing
	Master       *js5.MasterFormat
	StartupSizes *int
}

// Dialect returns what the client that sent h expects.
func (h Handshake) Dialect(overrides Overrides) Dialect {
	d := Dialect{Framing: Narrow, Master: masterFormat(h.Build)}
	switch {
	case h.HasLanguage && h.Build >= lastJava:
		d.Framing, d.StartupSizes = Blocks, 27
	case h.HasLanguage:
		d.Framing, d.StartupSizes = Blocks, 26
	case h.Long && h.Build >= firstWide:
		d.Framing, d.StartupSizes = Wide, 26
	case h.Long || h.Build >= first27Sizes:
		d.StartupSizes = 27
	case h.Build >= firstStartupSizes:
		d.StartupSizes = 26
	}
	override(&d.Framing, overrides.Framing)
	override(&d.Master, overrides.Master)
	override(&d.StartupSizes, overrides.StartupSizes)
	return d
}

func override[T any](value, with *T) {
	if with != nil {
		*value = *with
	}
}

func masterFormat(build uint32) js5.MasterFormat {
	switch {
	case build >= firstLengths:
		return js5.MasterLengths
	case build >= firstDigests:
		return js5.MasterDigests
	case build >= firstVersioned || build < firstRS2:
		return js5.MasterVersioned
	}
	return js5.MasterOriginal
}

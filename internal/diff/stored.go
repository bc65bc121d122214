package diff

import (
	"bytes"

	"cachetool/internal/js5"
	"cachetool/internal/view"
)

// compareContainers finds equal content that is stored otherwise. Between sources of different sorts that would
// compress every file, so it waits for [job.comparePacked] unless there is a reason to look.
func (p *pair) compareContainers(sameMetadata bool) (*Change, error) {
	doubt := p.old.Irregular() || p.new.Irregular() || p.job.old.SameSort(p.job.new) && !p.old.SameStored(p.new)
	if !sameMetadata || p.Content || !doubt {
		return nil, nil
	}
	old, new, err := p.stored()
	if err != nil {
		return nil, err
	}
	return p.metadataChange(compareStored(old, new, p.flags())), nil
}

func (p *pair) metadataChange(d differences) *Change {
	if d == nil {
		return nil
	}
	change := p.change(Metadata, p.new)
	change.Metadata = d
	return change
}

// compareUnread says what can be proved of a file whose content is out of reach on a side.
func (p *pair) compareUnread(sameChildren, sameMetadata bool) (*Change, error) {
	old, new, err := p.stored()
	if err != nil {
		return nil, err
	}
	was, is := listedSums(old), listedSums(new)
	d := compareSums(was, is, p.flags())
	sameBytes := d == nil
	if old.IsStored() && new.IsStored() {
		sameBytes = bytes.Equal(old.Container, new.Container)
	} else if sameBytes && old.IsStored() != new.IsStored() {
		p.takenOnTrust.Add(1)
	}
	// A tree gives a locked file a content CRC of 0 where it knows none.
	sameContent := sameChildren && d != nil && p.flags().Has(js5.HasContentCRCs) && was.ContentCRC == is.ContentCRC && was.ContentCRC != 0
	if sameBytes && sameMetadata {
		return p.metadataChange(compareStored(old, new, p.flags())), nil
	} else if sameBytes || sameContent {
		return p.metadataChange(d), nil
	}
	change := p.change(Modified, p.new)
	change.Metadata, change.Unread = d, p.whyUnread()
	if change.SameEntry = d == nil && sameChildren && sameMetadata && p.new.Listed; change.SameEntry {
		p.sameEntry.Add(1)
	}
	return change, nil
}

func (p *pair) stored() (old, new *view.File, err error) {
	if old, err = p.old.Stored(); err == nil {
		new, err = p.new.Stored()
	}
	return old, new, err
}

func (p *pair) whyUnread() string {
	switch old, new := unread(p.old), unread(p.new); {
	case old == new:
		return old
	case new == "":
		return old + " in old"
	case old == "":
		return new + " in new"
	default:
		return old + " in old, " + new + " in new"
	}
}

// keepsEntry reports whether files of different content have the same table entry, and counts them.
func (p *pair) keepsEntry() (bool, error) {
	// A tree is compressed only if it could be so: see [js5.Container.NeedsTag]. Format 2 rules that out, and so do
	// many children, as their sizes end the archive with bytes that always compress.
	const manyChildren = 1024
	s := p.new.Storage
	if !p.old.Listed || s.Stated && (!s.Untagged || s.Compression != js5.Gzip && s.Compression != js5.None || len(p.new.Children) > manyChildren) {
		return false, nil
	}
	old, new, err := p.stored()
	if err != nil || compareSums(listedSums(old), listedSums(new), p.flags()) != nil {
		return false, err
	}
	p.sameEntry.Add(1)
	return true, nil
}

package diff

import (
	"bytes"
	"cmp"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/source"
)

// compareContainers finds equal content that is stored otherwise. Between trees that compresses, so it takes a reason to look.
func (p *pair) compareContainers() (*Change, error) {
	if !p.old.Irregular() && !p.new.Irregular() && p.sameSort && p.old.SameStored(p.new) {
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
	change := p.change(Metadata)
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
	change := p.change(Modified)
	change.Metadata, change.Unread = d, p.whyUnread()
	if change.SameEntry = d == nil && sameChildren && sameMetadata && p.new.Listed; change.SameEntry {
		p.sameEntries.Add(1)
	}
	return change, nil
}

func (p *pair) stored() (old, new *source.StoredFile, _ error) {
	old, errOld := p.old.Stored()
	new, errNew := p.new.Stored()
	return old, new, cmp.Or(errOld, errNew)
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

// noteSameEntry finds out whether a file that has the same children, with other content, has the same table entry.
func (p *pair) noteSameEntry() error {
	resized := slices.ContainsFunc(p.children, func(c child) bool { return len(c.data[0]) != len(c.data[1]) })
	if !p.old.Listed || resized && !p.old.Irregular() && !p.new.Irregular() {
		return nil
	}
	// A tree is compressed only if it could be so: see [js5.Container.NeedsTag]. Format 2 rules that out, and so do
	// many children, as their sizes end the archive with bytes that always compress.
	const manyChildren = 1024
	if s := p.new.Storage; s.Stated && (!s.Untagged || s.Compression != js5.Gzip && s.Compression != js5.None || len(p.new.Children) > manyChildren) {
		return nil
	}
	old, new, err := p.stored()
	if p.sameEntry = err == nil && compareSums(listedSums(old), listedSums(new), p.flags()) == nil; p.sameEntry {
		p.sameEntries.Add(1)
	}
	return err
}

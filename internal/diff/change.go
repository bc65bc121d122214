package diff

import (
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/render"
)

// A Result is what a diff finds besides its changes.
type Result struct {
	// TakenOnTrust counts the files that one side alone stores, and on which the tables agree.
	TakenOnTrust int
	// SameEntry counts the modified files that keep their table entries, which clients therefore do not fetch.
	SameEntry int
	// Undrawn counts the changes that have no picture because of [Options.Pictures].
	Undrawn int
	// Download is nil unless [Options.Download] asked for it.
	Download *Download
	// Faults are the coded faults that the new source has, and the old has not.
	Faults, Warnings fault.List
}

// A Verdict is what happened to an asset.
type Verdict string

// The verdicts.
const (
	Added    Verdict = "added"
	Removed  Verdict = "removed"
	Modified Verdict = "modified"
	// Metadata leaves the content as it was.
	Metadata Verdict = "metadata"
)

func verdictOf(had, has bool, otherwise Verdict) Verdict {
	if !had && has {
		return Added
	} else if had && !has {
		return Removed
	}
	return otherwise
}

// A Change concerns one child, or a file as a whole.
type Change struct {
	Volume  uint8   `json:"volume"`
	File    uint32  `json:"file"`
	Child   *uint32 `json:"child,omitempty"`
	Verdict Verdict `json:"change"`
	// Kind is what the place holds, such as "obj" or "models".
	Kind string `json:"kind"`
	// ID is the game's id for a child that is an asset of its own, such as a config.
	ID   *uint32 `json:"id,omitempty"`
	Name string  `json:"name,omitempty"`
	// OldSize and NewSize are set where the content was read.
	OldSize *int `json:"old_size,omitempty"`
	NewSize *int `json:"new_size,omitempty"`
	// Unread says why the content could not be looked at.
	Unread string  `json:"unread,omitempty"`
	Fields []Field `json:"fields,omitempty"`
	// Components are those of a modified interface that Fields touch.
	Components []uint32 `json:"components,omitempty"`
	Tiles      []Tile   `json:"tiles,omitempty"`
	Objects    []Move   `json:"objects,omitempty"`
	Lines      []Line   `json:"lines,omitempty"`
	Hex        *Hex     `json:"hex,omitempty"`
	Metadata   []Field  `json:"metadata,omitempty"`
	// SameEntry is set if the content changed, and the file's table entry did not.
	SameEntry bool `json:"same_entry,omitempty"`

	// OfKind is set if the file holds all the assets of its Kind.
	OfKind bool `json:"-"`
	// Lone is set for a child that is all of its file.
	Lone bool `json:"-"`
	// Asset is set if the content was decoded.
	Asset render.Key `json:"-"`
	// Picture and Users need [Options.Pictures].
	Picture *Picture `json:"-"`
	Users   *Users   `json:"-"`
}

// A Field is a value that differs. It is "" on a side that lacks it.
type Field struct {
	Key string `json:"field"`
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// OldNote and NewNote are for people: the names of the assets in a value, and the RGB of its game colours.
	OldNote string `json:"old_note,omitempty"`
	NewNote string `json:"new_note,omitempty"`
}

// Address returns volume/file, and /child where the file has others.
func (c *Change) Address() string { return decimal(uint32(c.Volume)) + "/" + c.path() }

func (c *Change) path() string {
	if c.Child == nil || c.Lone {
		return decimal(c.File)
	}
	return decimal(c.File) + "/" + decimal(*c.Child)
}

func decimal(n uint32) string { return strconv.FormatUint(uint64(n), 10) }

// Subject returns what people call the asset, without its name: "obj 4151", "sprite 15", "interfaces 149/2".
func (c *Change) Subject() string {
	switch {
	case c.Volume == js5.TableVolume && c.File == js5.TableVolume:
		return "master index"
	case c.Volume == js5.TableVolume && c.Kind == tableKind:
		return "table of volume " + decimal(c.File)
	case c.ID != nil:
		return c.Kind + " " + decimal(*c.ID)
	case c.OfKind:
		return c.Kind + " file"
	}
	return c.Kind + " " + c.path()
}

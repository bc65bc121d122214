package unpack

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/merge"
)

// textExtensions are those of the forms whose line ends change no byte of the cache.
var textExtensions = []string{".yaml", ".txt", ".terrain", ".uterrain", ".ulocations", ".rs2asm"}

func isText(name string) bool {
	return slices.Contains(textExtensions, strings.ToLower(path.Ext(name)))
}

func textAttributes() (lines string) {
	for _, ext := range textExtensions {
		if lines += "*" + ext + " text=auto eol=lf"; merge.Understands(ext) {
			lines += " merge=cachetool"
		}
		lines += "\n"
	}
	return lines
}

// A gitFile is one of git's settings files, in which cachetool has a block of lines and the user has the rest.
type gitFile struct {
	name, block string
	// format1 is what the file held before there were blocks.
	format1 string
	// last puts a new block after the user's lines, where it overrules them.
	last bool
}

const (
	blockStart = "# Start of cachetool's lines. cachetool upgrade replaces them, so put your own outside."
	blockEnd   = "# End of cachetool's lines."
)

var attributes = gitFile{
	name: ".gitattributes",
	block: `# Every byte of a raw asset counts, so git must neither convert it nor merge it as text.
* -text -ident
*.dat diff=cachetool -merge
*.locked binary
*.exact binary
*.mid binary
# Text is stored with LF, so that it merges however it was saved: by line, or by meaning after cachetool git-setup.
` + textAttributes(),
	format1: `# Every byte counts here, so git must neither convert line ends nor merge assets as text.
* -text
*.dat diff=cachetool -merge
*.locked binary
*.exact binary
`,
}

var ignore = gitFile{name: ".gitignore", last: true, block: `# Rules from elsewhere, such as *.dat, must not hide a part of the cache.
!/.gitattributes
!/.gitignore
!/cache.yaml
!/known-faults.txt
!/master.exact
!/codecs/
!/codecs/*.yaml
!/[0-9]*/
!/[0-9]*/volume.yaml
!/[0-9]*/table.exact
!/[0-9]*/table.locked
!/[0-9]*/**/[0-9]*
# What editors and tools leave beside an asset is never packed.
/[0-9]*/**/*~
/[0-9]*/**/*.bak
/[0-9]*/**/*.orig
/[0-9]*/**/*.rej
/[0-9]*/**/*.swp
/[0-9]*/**/*.tmp
/[0-9]*/**/*:Zone.Identifier
.cachetool-*
`}

// refresh returns old with today's block in place of an earlier one.
func (g gitFile) refresh(old []byte) []byte {
	var before, after []string
	own, inBlock := &before, false
	for line := range strings.Lines(string(bytes.TrimPrefix(old, []byte("\uFEFF")))) {
		switch line = strings.TrimRight(line, "\r\n"); {
		case line == blockStart && bytes.Contains(old, []byte(blockEnd)):
			own, inBlock = &after, true
		case line == blockEnd:
			inBlock = false
		case !inBlock:
			*own = append(*own, line+"\n")
		}
	}
	if own == &before {
		before = slices.DeleteFunc(before, func(line string) bool { return strings.Contains("\n"+g.format1, "\n"+line) })
		if !g.last {
			before, after = nil, before
		}
	}
	return []byte(strings.Join(before, "") + blockStart + "\n" + g.block + blockEnd + "\n" + strings.Join(after, ""))
}

// planGitFiles writes those that the tree lacks. Only an upgrade changes one that is there.
func (u *unpacker) planGitFiles() (edits []edit, err error) {
	for _, g := range []gitFile{attributes, ignore} {
		path := filepath.Join(u.path, g.name)
		switch info, err := os.Lstat(path); {
		case err != nil && u.config.Format == 1 && g.format1 == "":
		case err != nil:
			edits = append(edits, createWhole("", g.name, g.refresh(nil))...)
		case u.upgrading && info.Mode().IsRegular(): // git does not follow a link either
			old, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			if text := g.refresh(old); !bytes.Equal(text, old) {
				edits = append(edits, edit{overwrite, "", g.name, text})
			}
		}
	}
	return edits, nil
}

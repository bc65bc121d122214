package report

import (
	"crypto/sha256"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
	"cachetool/internal/diff"
)

// These keep pictures from crowding changes out of a comment.
const markdownPictures, maxGalleryUsers = 40, 4

// A pictureFolder holds the pictures that Markdown links to.
type pictureFolder struct {
	dir string
	url *url.URL
}

// WithPictures returns Markdown that writes its pictures to dir, and links to them under address.
func (f Format) WithPictures(dir, address string) (Format, error) {
	parsed, err := url.Parse(address)
	switch {
	case f.Name != "markdown":
		return f, fault.New("--pictures and --pictures-url are for Markdown").WithHint("add --format markdown; an HTML report holds its own pictures")
	case dir == "" || address == "":
		return f, fault.New("--pictures and --pictures-url go together").WithHint("give the folder to write the pictures to, and the URL at which readers will find it")
	case err != nil || parsed.Scheme != "" && parsed.Scheme != "http" && parsed.Scheme != "https":
		return f, fault.New("--pictures-url %q is not a web address", address).WithHint("start it with https://, or give a path from the Markdown file")
	}
	f.Pictures, f.folder = markdownPictures, &pictureFolder{dir, parsed}
	return f, nil
}

// illustrate gives a block a table with a row for the change, and one for each of its users that looks different.
func (f *pictureFolder) illustrate(b *block, c *diff.Change) {
	var out strings.Builder
	b.files = map[string][]byte{}
	add := func(title string, p *diff.Picture) {
		fmt.Fprintf(&out, "| %s<br>%s | %s | %s |\n", code(title), longCode(caption(p), maxLineLength), f.image(b, "before", p.Old), f.image(b, "after", p.New))
	}
	if p := c.Picture; p != nil && !p.Same {
		add(named(c.Subject(), c.Name), p)
	}
	var sentences []string
	if c.Users != nil {
		var different []diff.User
		different, sentences = sortUsers(c.Users)
		var unshown []string
		for i, user := range different {
			if title := named(user.Subject(), user.Name); i < maxGalleryUsers {
				add(title, user.Picture)
			} else {
				unshown = append(unshown, title)
			}
		}
		if unshown != nil {
			sentences = append([]string{prose.Printable("Also different: " + strings.Join(unshown, ", "))}, sentences...)
		}
		b.lines += "    Used by " + prose.Count(c.Users.Count, "asset") + "\n"
	}
	for _, sentence := range sentences {
		b.lines += "    " + shorten(sentence, maxLineLength) + "\n"
	}
	if out.Len() > 0 {
		b.gallery = "\n| | Before | After |\n|---|---|---|\n" + strings.ReplaceAll(out.String(), "<br><code></code>", "")
	}
}

// image names a file after its content, so that no proxy shows a stale one and reports can share a folder.
func (f *pictureFolder) image(b *block, alt string, file []byte) string {
	if file == nil {
		return ""
	}
	name := fmt.Sprintf("%.10x%s", sha256.Sum256(file), asset.NaturalExtension(file))
	b.files[name] = file
	return fmt.Sprintf(`<img alt="%s" src="%s">`, alt, strings.ReplaceAll(html.EscapeString(f.url.JoinPath(name).String()), "|", "%7C"))
}

func (f *pictureFolder) write(files map[string][]byte) error {
	for name, file := range files {
		if err := os.MkdirAll(f.dir, 0o777); err != nil {
			return err
		} else if err := safefile.WriteFile(filepath.Join(f.dir, name), file, 0o666); err != nil {
			return err
		}
	}
	return nil
}

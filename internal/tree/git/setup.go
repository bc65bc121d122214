package git

import (
	"context"
	"strings"
)

// SetConfig gives a key a value in the current repository's own settings, and returns the value that it had, or "".
func SetConfig(ctx context.Context, key, value string) (old string, err error) {
	if _, err := output(ctx, "", "", "rev-parse", "--git-dir"); err != nil {
		return "", err
	}
	old, err = output(ctx, "", "", "config", "--local", "--default=", "--get", key)
	if old = strings.TrimSuffix(old, "\n"); err == nil && old != value {
		_, err = output(ctx, "", "", "config", "--local", "--replace-all", key, value)
	}
	return old, err
}

// WithoutDriver returns the tracked files with this name, anywhere in the current repository, that have no merge attribute.
func WithoutDriver(ctx context.Context, name string) ([]string, error) {
	listing, err := output(ctx, "", "", "ls-files", "-z", "--", ":(top,glob,attr:!merge)**/"+name)
	return strings.FieldsFunc(listing, func(r rune) bool { return r == 0 }), err
}

package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/tree/folder"
)

func notArt(name string) bool { return name != "art" }

const volumes, filesInVolume = 6, 20

// clonePartly moves the test into a clone without blobs, and returns the origin. Each file holds its own path.
func clonePartly(t *testing.T) (origin string) {
	newRepository(t)
	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	paths := []string{"cache.yaml", "codecs/obj.yaml", "art/large.psd"}
	for volume := range volumes {
		paths = append(paths, fmt.Sprintf("%d/volume.yaml", volume))
		for file := range filesInVolume {
			paths = append(paths, fmt.Sprintf("%d/%d/0.dat", volume, file))
		}
	}
	for _, path := range paths {
		testfile.Write(t, "src/"+path, path)
	}
	commit(t)
	run(t, "config", "uploadpack.allowFilter", "true")
	origin = must.Get(os.Getwd())
	leaveRepository(t)
	run(t, "clone", "-q", "--filter=blob:none", "--no-checkout", "--origin=up.stream", "file://"+origin, ".")
	return origin
}

func wantFetched(t *testing.T, requests, blobs int) {
	t.Helper()
	gotRequests := len(must.Get(filepath.Glob(".git/objects/pack/*.promisor"))) - 1
	gotBlobs := strings.Count(run(t, "cat-file", "--batch-all-objects", "--batch-check"), " blob ")
	if gotRequests != requests || gotBlobs != blobs {
		t.Errorf("%d requests fetched %d blobs, want %d and %d", gotRequests, gotBlobs, requests, blobs)
	}
}

func wantOwnPath(t *testing.T, f folder.Folder, path string) {
	t.Helper()
	names := strings.Split(path, "/")
	for _, name := range names[:len(names)-1] {
		f = must.Get(f.Open(name))
	}
	wantContent(t, f, names[len(names)-1], path)
}

func TestPartialCloneFetchesInBatches(t *testing.T) {
	clonePartly(t)
	root := open(t, "HEAD:src")
	wantFetched(t, 0, 0)
	const settings = 2 + volumes
	for _, path := range []string{"cache.yaml", "codecs/obj.yaml", "3/volume.yaml", "3/7/0.dat"} {
		wantOwnPath(t, root, path)
	}
	wantFetched(t, 2, settings+1)
	wantOwnPath(t, open(t, "HEAD:src"), "3/7/0.dat")
	wantFetched(t, 2, settings+1)

	for i := range volumes * filesInVolume {
		wantOwnPath(t, root, fmt.Sprintf("%d/%d/0.dat", i/filesInVolume, i%filesInVolume))
	}
	wantFetched(t, exactRequests+volumeRequests+1, settings+volumes*filesInVolume)
	wantOwnPath(t, root, "art/large.psd")
}

func TestPartialCloneThatCannotFetch(t *testing.T) {
	origin := clonePartly(t)
	t.Setenv("GIT_NO_LAZY_FETCH", "1")
	if _, ok := open(t, "HEAD:src").(folder.Remote); ok {
		t.Error("GIT_NO_LAZY_FETCH does not stop the fetching")
	}
	t.Setenv("GIT_NO_LAZY_FETCH", "0")

	root := open(t, "HEAD:src")
	wantOwnPath(t, root, "cache.yaml")
	testfile.Check(t, os.RemoveAll(filepath.Join(origin, ".git")))
	wantOwnPath(t, open(t, "HEAD:src"), "0/volume.yaml")
	_, err := must.Get(root.Open("art")).Read([]string{"large.psd"}, 100)
	if err == nil || !strings.Contains(err.Error(), "large.psd: this partial clone lacks it, and git failed: ") {
		t.Errorf("got %v", err)
	}
}

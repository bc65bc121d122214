package publish

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/release/site"
)

// savedForms returns the ways in which people keep a PEM block.
func savedForms(block *pem.Block) map[string]string {
	text := string(pem.EncodeToMemory(block))
	return map[string]string{
		"PEM":        text,
		"CRLF":       "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"one line":   strings.ReplaceAll(text, "\n", ""),
		"UTF-16":     must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"UTF-16BE":   must.Get(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text)),
		"JSON":       `{"secret": ` + strconv.Quote(text) + "}",
		"DER":        string(block.Bytes),
		"hex":        hex.EncodeToString(block.Bytes),
		"no label":   "KEY=" + base64.StdEncoding.EncodeToString(block.Bytes),
		"base64 PEM": base64.StdEncoding.EncodeToString([]byte(text)),
		"far in":     strings.Repeat(" ", windowSize-40) + text,
	}
}

func TestPrivateKeysAreRefusedAndPublicOnesPass(t *testing.T) {
	t.Chdir(t.TempDir())
	rsaKey, ecKey := must.Get(rsa.GenerateKey(nil, 1024)), must.Get(ecdsa.GenerateKey(elliptic.P256(), nil))
	edKey := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, 32))
	p := &publisher{key: ed25519.NewKeyFromSeed(bytes.Repeat([]byte{2}, 32))}
	for _, block := range []*pem.Block{
		{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(rsaKey)},
		{Type: "EC PRIVATE KEY", Bytes: must.Get(x509.MarshalECPrivateKey(ecKey))},
		{Type: "PRIVATE KEY", Bytes: must.Get(x509.MarshalPKCS8PrivateKey(rsaKey))},
		{Type: "PRIVATE KEY", Bytes: must.Get(x509.MarshalPKCS8PrivateKey(ecKey))},
		{Type: "PRIVATE KEY", Bytes: must.Get(x509.MarshalPKCS8PrivateKey(edKey))},
		must.Get(ssh.MarshalPrivateKey(edKey, "")),
		{Type: "RSA PUBLIC KEY", Bytes: x509.MarshalPKCS1PublicKey(&rsaKey.PublicKey)},
		{Type: "PUBLIC KEY", Bytes: must.Get(x509.MarshalPKIXPublicKey(&rsaKey.PublicKey))},
		{Type: "PUBLIC KEY", Bytes: must.Get(x509.MarshalPKIXPublicKey(p.key.Public()))},
		{Type: "CERTIFICATE", Bytes: must.Get(x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, &ecKey.PublicKey, ecKey))},
	} {
		for form, text := range savedForms(block) {
			testfile.Write(t, "file", text)
			err := p.search(t.Context(), sourceFile{path: "file", onDisk: "file", size: int64(len(text))}, io.Discard)
			if (err != nil) != strings.Contains(block.Type, "PRIVATE") {
				t.Errorf("%s as %s: %v", block.Type, form, err)
			}
		}
	}
}

func TestOtherFormsOfKey(t *testing.T) {
	digits := strings.Repeat("A1", 32)
	for text, want := range map[string]bool{
		"Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC," + digits:        true,
		"-----BEGIN PGP PRIVATE KEY BLOCK-----\r\n\r\n" + digits:         true,
		"-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n" + digits:              false,
		"PuTTY-User-Key-File-3: ssh-rsa\nPrivate-Lines: 14\r\n" + digits: true,
		"Private-Lines: 0 is a constant in a program":                    false,
		`{"kty": "OKP", "d": "` + digits + `"}`:                          true,
		`{"kty": "OKP", "x": "` + digits + `"}`:                          false,
		"-----BEGIN PRIVATE KEY-----\x00-----END PRIVATE KEY-----\x00":   false,
	} {
		if got, _ := findPrivateKeys([]byte(text), []byte("seed")); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestNoFlagPublishesTheSigningKey(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, "game/a", "a")
	run(t)
	options, seed := usual, must.Get(site.ReadPrivateKey("key")).Seed()
	options.Include = []string{"client"}
	for _, copied := range []string{string(must.Get(os.ReadFile("key"))), string(seed), hex.EncodeToString(seed)} {
		testfile.Write(t, "game/client", "\x7fELF\x00"+copied)
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "copy of the private key") {
			t.Errorf("got %v", err)
		}
	}
	testfile.Write(t, "game/client", "\x7fELF\x00"+string(site.EncodePrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32)))))
	if _, err := Run(t.Context(), usual); err == nil || !strings.Contains(err.Error(), "--include client") {
		t.Errorf("a program with another key: %v", err)
	}
	must.Get(Run(t.Context(), options))
	if _, err := Run(t.Context(), usual); err == nil || !strings.Contains(err.Error(), "--include client") {
		t.Errorf("a small file that the last release had: %v", err)
	}
}

func TestASearchThatIsCutShortFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := keySearch{room: 100}
	if err := s.searchFile(ctx, io.NewSectionReader(strings.NewReader("text"), 0, 4), io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func zipOf(name, content string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	must.Get(io.WriteString(must.Get(w.Create(name)), strings.Repeat("# padding\n", 100)+content))
	must.Do(w.Close())
	return archive.String()
}

func TestKeysAreFoundInArchives(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, "game/client.jar", zipOf("a.txt", "harmless"))
	run(t)
	key := string(must.Get(os.ReadFile("key")))
	other := string(site.EncodePrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32))))
	for _, c := range []struct{ archive, want string }{
		{zipOf("key", key), "copy of the private key"},
		{gzipOf(key), "copy of the private key"},
		{gzipOf(zipOf("key", key)), "copy of the private key"},
		{zipOf("login.pem", other), "--include client.jar"},
		{"MZ launcher" + zipOf("key", key), "copy of the private key"},
		{"#!/bin/sh\n" + zipOf("key", key), "copy of the private key"},
		{zipOf("cache/XTEAs.json", "[]"), `has "cache/XTEAs.json" in it`},
		{gzipOf(zipOf("src/5-maps/volume.yaml", "")), "--include client.jar"},
		{zipOf(".env", ""), "--include client.jar"},
	} {
		testfile.Write(t, "game/client.jar", c.archive)
		if _, err := Run(t.Context(), usual); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	testfile.Write(t, "game/client.jar", zipOf("key", key)[:60]) // a broken archive is just a file
	run(t)
}

func gzipOf(content string) string {
	var archive strings.Builder
	w := gzip.NewWriter(&archive)
	must.Get(io.WriteString(w, content))
	must.Do(w.Close())
	return archive.String()
}

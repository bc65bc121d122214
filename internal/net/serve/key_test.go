package serve_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/dev/must"
	"cachetool/internal/net/serve"
)

func TestReadSigner(t *testing.T) {
	t.Setenv("GODEBUG", "rsa1024min=0")
	key, small := must.Get(rsa.GenerateKey(rand.Reader, 520)), must.Get(rsa.GenerateKey(rand.Reader, 512))
	t.Setenv("GODEBUG", "")
	encode := func(label string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}))
	}
	pkcs1 := encode("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key))
	public := encode("RSA PUBLIC KEY", x509.MarshalPKCS1PublicKey(&key.PublicKey))
	for name, test := range map[string]struct{ text, problem string }{
		"PKCS #1":      {pkcs1, ""},
		"PKCS #8":      {encode("PRIVATE KEY", must.Get(x509.MarshalPKCS8PrivateKey(key))), ""},
		"Notepad":      {"\uFEFF" + strings.ReplaceAll(pkcs1, "\n", "\r\n"), ""},
		"PowerShell":   {must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pkcs1)), ""},
		"public first": {public + pkcs1, ""},
		"public":       {public, "no RSA private key"},
		"Ed25519":      {encode("PRIVATE KEY", must.Get(x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32))))), "no RSA private key"},
		"small":        {encode("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(small)), "has 512 bits"},
	} {
		path := filepath.Join(t.TempDir(), "key.pem")
		if err := os.WriteFile(path, []byte(test.text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := serve.ReadSigner(path)
		if test.problem == "" && (err != nil || !got.Equal(key)) || test.problem != "" && (err == nil || !strings.Contains(err.Error(), test.problem)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

package author

import (
	"testing"

	"github.com/wtk-project/wtk/registry"
)

var digestEdits = map[string]string{
	"sha256 = \"old\" # mine\nlicense = \"MIT\"\n":                   "sha256 = \"new\" # mine\nlicense = \"MIT\"\n",
	"\ufeff  'SHA256'='' \r\n":                                       "\ufeff  'SHA256'=\"new\" \r\n",
	"\ufeff# sha256 = \"x\"\r\nlicense = \"MIT\"":                    "\ufeff# sha256 = \"x\"\r\nsha256 = \"new\"\r\nlicense = \"MIT\"",
	"description = '''\nsha256 = \"x\"\n'''\nsha256 = '''\nold'''\n": "description = '''\nsha256 = \"x\"\n'''\nsha256 = \"new\"\n",
	"license = \"MIT\"\n[value_flags]\nsha256 = [\"-a\"]\n":          "sha256 = \"new\"\nlicense = \"MIT\"\n[value_flags]\nsha256 = [\"-a\"]\n",
	"license = \"MIT\"\nsha256 = 5\n":                                "license = \"MIT\"\nsha256 = 5\n",
	"not TOML":                                                       "not TOML",
}

func TestOnlyTheDigestChanges(t *testing.T) {
	for before, want := range digestEdits {
		if got := string(withDigest([]byte(before), "new")); got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}

func FuzzWithDigest(f *testing.F) {
	const head = "schema = 1\nname = \"a\"\nversion = \"1.0.0\"\nabi = 1\nhost = \">= 1\"\n"
	for manifest := range digestEdits {
		f.Add(head + manifest)
	}
	digest := registry.Digest(nil)
	f.Fuzz(func(t *testing.T, text string) {
		after, err := registry.ParseManifest(withDigest([]byte(text), digest))
		if _, invalid := registry.ParseManifest([]byte(text)); invalid == nil && (err != nil || after.SHA256 != digest) {
			t.Errorf("%q became %+v, %v", text, after, err)
		}
	})
}

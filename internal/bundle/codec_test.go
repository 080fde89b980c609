package bundle

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/wtk-project/wtk/registry"
)

func TestEveryManifestDecodesToWhatWasParsed(t *testing.T) {
	folders, _ := filepath.Glob("../../plugins/*/" + registry.ManifestFile)
	if len(folders) == 0 {
		t.Fatal("no manifests")
	}
	for _, path := range folders {
		plugin, err := registry.Open(os.DirFS(filepath.Dir(path)))
		if err != nil {
			t.Fatal(err)
		}
		data := encode(nil, reflect.ValueOf(*plugin.Manifest))
		if got, err := decode[registry.Manifest](data); err != nil || !reflect.DeepEqual(got, *plugin.Manifest) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", path, err, got, *plugin.Manifest)
		}
		if _, err := decode[registry.Manifest](data[:len(data)-1]); err == nil {
			t.Errorf("%s: a truncated encoding was accepted", path)
		}
	}
}

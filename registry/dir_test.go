package registry_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wtk-project/wtk/registry"
)

func dirOf(versions map[string][2]string) (registry.Dir, fstest.MapFS) {
	files := fstest.MapFS{}
	for version, edit := range versions {
		manifest := `sha256 = "` + registry.Digest([]byte(version)) + "\"\n" + strings.NewReplacer("1.2.0", version, edit[0], edit[1]).Replace(sound)
		files["demo/"+version+"/plugin.toml"] = &fstest.MapFile{Data: []byte(manifest)}
		files["demo/"+version+"/filter.wasm"] = &fstest.MapFile{Data: []byte(version)}
	}
	return registry.Dir{FS: files}, files
}

func TestResolveTakesTheNewestThatFits(t *testing.T) {
	dir, _ := dirOf(map[string][2]string{
		"1.2.0": {}, "1.10.0": {}, "1.10.0-rc.1": {}, "2.0.0": {">= 1.0", ">= 3.0"}, "3.0.0": {"abi = 1", "abi = 2"},
	})
	for constraint, want := range map[string]string{
		"": "1.10.0", "< 1.10": "1.2.0", "~> 1.2.0": "1.2.0",
		"2.0.0": "needs wtk >= 3.0 and this is wtk 1.0.0", "3.0.0": "needs ABI 2 and this wtk speaks ABI 1",
		"> 4": "no version of demo meets", "newest": "not a version constraint",
	} {
		plugin, err := dir.Resolve("demo", constraint, "1.0.0")
		if err == nil && plugin.Version != want || err != nil && (want[0] <= '9' || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %+v, %v; want %s", constraint, plugin, err, want)
		}
	}
}

func TestModuleIsCheckedAgainstItsDigest(t *testing.T) {
	dir, files := dirOf(map[string][2]string{"1.2.0": {}})
	plugin, err := dir.Load("demo", "1.2.0")
	if err != nil {
		t.Fatal(err)
	}
	if module, err := plugin.Module(); err != nil || string(module) != "1.2.0" {
		t.Errorf("got %q, %v", module, err)
	}
	files["demo/1.2.0/filter.wasm"].Data = []byte("tampered")
	if _, err := plugin.Module(); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("a tampered module gave %v", err)
	}
}

func TestFolderMustMatchItsManifest(t *testing.T) {
	dir, _ := dirOf(map[string][2]string{"1.2.0": {`"demo"`, `"other"`}})
	if _, err := dir.Load("demo", "1.2.0"); err == nil || !strings.Contains(err.Error(), "rename the folder") {
		t.Errorf("got %v", err)
	}
}

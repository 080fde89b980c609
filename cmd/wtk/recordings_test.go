package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/internal/recordings"
	"github.com/wtk-project/wtk/internal/wtktest"
	"github.com/wtk-project/wtk/registry"
)

func TestEveryRecordingIsSoundThroughTheBinary(t *testing.T) {
	t.Parallel()
	all, err := recordings.Load(wtktest.Root())
	wtktest.Check(t, err)
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	wtktest.Check(t, err)
	u := wtktest.NewUser(t).Resident()
	saved := map[string]int{}
	for _, r := range all {
		t.Run(r.Plugin+"/"+r.Name, func(t *testing.T) {
			replay, err := r.Replay(filepath.Join(u.Bin, "wtk"), t.TempDir(), u.Env)
			wtktest.Check(t, err)
			before, _ := codec.Count(string(r.Output))
			after, _ := codec.Count(string(replay.Output))
			saved[r.Plugin] += before - after
			if len(replay.Faults) > 0 || after > before {
				t.Errorf("%v; %d tokens became %d:\n%.2000s", replay.Faults, before, after, replay.Output)
			}
			if halved := len(r.Expected) < len(r.Output)/2-200 && !strings.HasPrefix(string(r.Expected), "[unchanged]"); halved && after == before {
				t.Errorf("%s did not reach the filter %s", replay.Line, r.Filter)
			}
		})
	}
	for plugin, tokens := range saved {
		if tokens <= 0 {
			t.Errorf("plugin %s saves nothing", plugin)
		}
	}
}

// wtk verify fails a bundled filter that loses a word of a case, or does not list what it leaves out.
func TestNoBundledFilterLosesAWord(t *testing.T) {
	t.Parallel()
	wtktest.NewUser(t).Resident().Wtk("verify").Want(t, 0, "plugin git ")
}

// A filter would escape the checks if no case changed under it, or if its plugin's cases were never varied.
func TestEveryBundledFilterIsChecked(t *testing.T) {
	manifests, _ := filepath.Glob(filepath.Join(wtktest.Root(), "plugins", "*", registry.ManifestFile))
	for _, manifest := range manifests {
		folder := os.DirFS(filepath.Dir(manifest))
		plugin, err := registry.Open(folder)
		wtktest.Check(t, err)
		if tests, _ := fs.ReadFile(folder, "main_test.go"); !strings.Contains(string(tests), "sdktest.Cases(t, filter") {
			t.Errorf("main_test.go of %s does not call sdktest.Cases", plugin.Name)
		}
		all, err := cases.Load(folder)
		wtktest.Check(t, err)
		for _, name := range plugin.FilterNames() {
			changes := func(c cases.Case) bool { return c.Filter == name && string(c.Expected) != "[unchanged]\n" }
			if !slices.ContainsFunc(all, changes) {
				t.Errorf("no case of %s shows the filter %s at work", plugin.Name, name)
			}
		}
	}
}

// A second plugin that named a filter would shadow the one that has it.
func TestBundledFilterNamesAreUnique(t *testing.T) {
	manifests, _ := filepath.Glob(filepath.Join(wtktest.Root(), "plugins", "*", registry.ManifestFile))
	owners := map[string]string{}
	for _, manifest := range manifests {
		plugin, err := registry.Open(os.DirFS(filepath.Dir(manifest)))
		wtktest.Check(t, err)
		for _, name := range plugin.FilterNames() {
			if owner, taken := owners[name]; taken {
				t.Errorf("both %s and %s name the filter %s", owner, plugin.Name, name)
			}
			owners[name] = plugin.Name
		}
	}
	if owners["terminal"] != "terminal" {
		t.Errorf("the generic filter belongs to %q", owners["terminal"])
	}
}

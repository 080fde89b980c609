package config

import (
	"reflect"
	"strings"
	"testing"
)

func TestDefaultsRoundTrip(t *testing.T) {
	if got := Parse(Default().TOML()); !reflect.DeepEqual(got, Default()) {
		t.Errorf("got %+v", got)
	}
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	c := Parse([]byte("\ufeff# réglages\r\n[Hooks]\r\nExclude_Commands = [\r\n  'git diff', # why\r\n]\r\n[recall]\r\nmode = 'Failures'\r\n"))
	if c.Fault != nil || !reflect.DeepEqual(c.Hooks.ExcludeCommands, []string{"git diff"}) || c.Recall.Mode != "failures" {
		t.Errorf("got %+v", c)
	}
}

func TestTeeKeysOverrideRecall(t *testing.T) {
	dir := t.TempDir()
	c := Parse([]byte("[tee]\nmode = 'failures'\nmax_files = 3\nmax_file_size = 100\ndirectory = '" + dir + "'"))
	want := Default().Recall
	want.Mode, want.MaxEntries, want.MaxEntryBytes, want.Directory = "failures", 3, 100, dir
	if c.Fault != nil || c.Recall != want {
		t.Errorf("got %+v, %v", c.Recall, c.Fault)
	}
	if c := Parse([]byte("[tee]\nenabled = false\nmode = 'always'")); c.Recall.Mode != "never" {
		t.Errorf("a disabled tee gave mode %q", c.Recall.Mode)
	}
}

func TestFaultIsNamedAndTheRestApplies(t *testing.T) {
	for faulty, cause := range map[string]string{
		"[recall]\nmax_entires = 5":              `line 4: unknown key "recall.max_entires"`,
		"[recall]\nmax_entries = -1":             "recall.max_entries is -1",
		"[recall]\nmax_entries = 'many'":         "line 4: the value is a TOML string; write a whole number",
		"[hooks]\nexclude_commands = 'git diff'": "write a list in [brackets]",
		"[tee]\nenabled = 'no'":                  "write true or false",
		"[recall]\nmode = false":                 "write text in quotes",
		"[recall]\ndirectory = \"C:\\Users\"":    "'single quotes'",
		"[recall]\nmode = “always”":              `"straight quotes"`,
		"[recall]\nmode = never":                 `"straight quotes"`,
		"[recall]\nmode = 'sometimes'":           `"sometimes" is unknown`,
		"[recall]\ndirectory = 'here'":           "give a full path",
		"[hooks]\nexclude_commands = ['^git (']": "plain words",
		"[hooks":                                 "line 3",
	} {
		c := Parse([]byte("[tracking]\nenabled = false\n" + faulty))
		if c.Fault == nil || !strings.Contains(c.Fault.Error(), cause) || c.Tracking.Enabled || c.Recall.MaxEntries != Default().Recall.MaxEntries {
			t.Errorf("%q: got %+v, want the fault %q", faulty, c, cause)
		}
		if c := Parse([]byte(faulty + "\n[tracking]\nenabled = false")); c.Fault == nil || c.Tracking.Enabled {
			t.Errorf("a setting after %q is lost: %+v", faulty, c)
		}
	}
}

func TestUnreadablePrivacySettingFailsClosed(t *testing.T) {
	type stored struct{ history, originals bool }
	for want, files := range map[stored][]string{
		{history: false, originals: true}: {
			"[tracking]\nenabled = False", "[tracking]\nenabled = 'false'", "[tracking]\nenabled = 0", "[tracking]\nenabled: false",
			"[tracking]\nenabeld = false", "[trakcing]\nenabled = false", "\ufeff[Tracking] # off\r\nenabled = no\r\n",
			"[tracking\nenabled = false", "[hooks]\ntracking\nenabled = false", "tracking.enabled = off", "tracking = false",
			"tracking = { enabled = False }", "[tracking]\nenabled = true\nenabled = false", "enabled = false",
			"[tracking]\nhistory_days = 0", "[tracking]\nhistory_days = 7d", "[sandbox]\ntracking.enabled = false",
			"[tracking]\n[hooks]\n[tracking]\nenabled = false", "schema = 99\n[tracking]\nenabled = 'never'",
		},
		{history: true, originals: false}: {
			"[recall]\nmode = never", "[recall]\nmode = “never”", "[recall]\nmode = false", "[recall]\nmode = 'nevr'",
			"[recall]\nmod = 'never'", "[recal]\nmode = 'never'", "[recall]\nenabled = false", "recall = 'never'", "mode = 'never'",
			"[tee]\nenabled = False", "[retriever]\nmode = 'disabled'", "[recall]\nretention_days = '1'",
			"[recall]\nretention_days = 0", "[recall]\nmode = 'never",
		},
		{}: {"[\x00r\x00", strings.Repeat("?\n", 20) + "[tracking]\nenabled = false", strings.Repeat("#", 2<<20)},
		{history: true, originals: true}: {
			"[hooks", "[recall]\nmax_entires = 5", "[sandbox]\ntimeout_ms = 5s", "[telemetry]\nenabled = false", "schema = 99",
			"[hooks] # not tracking\nexclude_commands = 'recall'",
		},
	} {
		for _, file := range files {
			c := Parse([]byte(file))
			if got := (stored{c.Tracking.Enabled, c.Recall.Mode != "never"}); got != want || c.Fault == nil {
				t.Errorf("%.60q stores %+v, want %+v; the fault is %v", file, got, want, c.Fault)
			}
		}
	}
}

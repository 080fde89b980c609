package rtk

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	root := t.TempDir()
	jest := filepath.Join(root, "node_modules", ".bin", "jest")
	if runtime.GOOS == "windows" {
		jest += ".cmd"
	}
	for _, file := range []string{jest, filepath.Join(root, "app", "src", "a.go"), filepath.Join(root, "app", "b.go")} {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, "app"))
	t.Setenv("PATH", "")
	for line, want := range map[string]string{
		"find *.go src":                  "find src -type f -name *.go",
		"find **/s* -t d -m 5":           "find . -type d -name s*",
		"find src/*.go .":                "find . -type f -path */src/*.go",
		"find b.go .":                    "find . -type f -name b.go",
		"find src .":                     "",
		"find b.go src/a.go":             "",
		"grep TODO src -i":               "grep -rn TODO src -i",
		"grep -A 2 -e x src":             "grep -rn -A 2 -e x src",
		"grep --max 5 --max-len=9 -r x":  "grep -r x",
		"grep -e --max b.go":             "",
		"grep x b.go src":                "",
		"kubectl pods -n shop":           "kubectl get pods -n shop",
		"jest --ci":                      jest + " --ci",
		"vitest":                         "",
		"grep --context-only -- -x src":  "grep -rn -- -x src",
		"grep --include src -- src b.go": "",
	} {
		if want == "" {
			want = line
		}
		if got := strings.Join(ExpandShorthand(strings.Fields(line)), " "); got != want {
			t.Errorf("%s became %s, want %s", line, got, want)
		}
	}
}

func TestAWordThatTheShellWillExpandCouldBeAShortForm(t *testing.T) {
	for _, line := range []string{"grep $args", "find $places", "kubectl $what"} {
		if argv := strings.Fields(line); !MayBeShorthand(argv) || strings.Join(ExpandShorthand(argv), " ") != line {
			t.Errorf("%q: possible %t, expanded to %q", line, MayBeShorthand(argv), ExpandShorthand(argv))
		}
	}
}

func TestUsualCommandsAreNeverShortForms(t *testing.T) {
	for _, line := range []string{"", "find .", "find . -name *.go", "grep -rn x src", "grep -i src", "kubectl get pods", "npx jest", "./jest"} {
		if MayBeShorthand(strings.Fields(line)) {
			t.Errorf("%q could be a short form", line)
		}
	}
}

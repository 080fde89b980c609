package main

import (
	"os"
	"strings"
	"testing"
)

// `make dist-check` builds one target, so this covers the files that stand for all six.
func TestInstallersNameEachTarget(t *testing.T) {
	r := release{out: t.TempDir()}
	text := func(path string, err error) string {
		t.Helper()
		data, readErr := os.ReadFile(path)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		return string(data)
	}
	var products []product
	var npmNames []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			p := product{edition: editions[1], target: target{system, arch}, version: "1.2.3"}
			p.archive, _ = r.write(system+"_"+arch, []byte(system+arch))
			products, npmNames = append(products, p), append(npmNames, strings.TrimPrefix(npmName(p), "wtk-oss-"))
		}
	}
	if got := strings.Join(npmNames, " "); got != "linux-x64 linux-arm64 darwin-x64 darwin-arm64 win32-x64 win32-arm64" {
		t.Errorf("Node does not call the platforms %s", got)
	}

	formula, script := text(r.writeFormula(products)), text(r.writeInstallScript(products))
	digest, _ := checksum(products[3].archive)
	_, macos, _ := strings.Cut(formula, "on_macos do")
	appleSilicon := "on_arm do\n      url \"" + downloadURL("1.2.3") + "/darwin_arm64\"\n      sha256 \"" + digest
	if !strings.Contains(macos, appleSilicon) || strings.Count(formula, "sha256") != 4 {
		t.Errorf("want an archive for each system and processor:\n%s", formula)
	}
	if !strings.Contains(script, "\n"+digest+"  darwin_arm64\n") || strings.Contains(script, "windows") {
		t.Errorf("want the checksums for Linux and macOS:\n%s", script)
	}
}

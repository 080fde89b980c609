package agent

import (
	"github.com/wtk-project/wtk/host/internal/agent/transcript"

	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// recorded finds one set of recordings, by agent.
func recorded(t testing.TB, set string) map[string]transcript.File {
	home := t.TempDir()
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	files := map[string]transcript.File{}
	for _, f := range TranscriptFormats() {
		wtktest.Check(t, os.CopyFS(filepath.Join(home, "."+f.Agent), os.DirFS(filepath.Join("testdata", "transcripts", set, f.Agent))))
	}
	for _, file := range transcript.Find(TranscriptFormats(), time.Time{}) {
		files[file.Agent] = file
	}
	if len(files) != 3 || len(transcript.Find(TranscriptFormats(), time.Now().Add(time.Hour))) > 0 {
		t.Fatalf("found %v", files)
	}
	return files
}

func callsIn(t testing.TB, r *transcript.Reader, file transcript.File, source io.Reader) (calls []transcript.Call) {
	data, _ := io.ReadAll(source)
	wtktest.Check(t, os.WriteFile(file.Path, data, 0o600))
	wtktest.Check(t, r.Read(file, func(call transcript.Call) bool {
		calls = append(calls, call)
		return true
	}))
	return calls
}

func content(t testing.TB, file transcript.File) []byte {
	data, err := os.ReadFile(file.Path)
	wtktest.Check(t, err)
	return data
}

func TestSessionsWithoutAHook(t *testing.T) {
	for agent, file := range recorded(t, "plain") {
		r := transcript.NewReader()
		calls := callsIn(t, r, file, bytes.NewReader(content(t, file)))
		want := []string{"git status", "go test -v ./...", "git status && git log", "./report.sh hunter | tail -80", "git log | head -20", "git rev-list --objects --all", "seq 1 9000"}
		if agent == "claude" {
			want = append(want, "grep -n . numbers.txt missing.txt") // and a denied git push
		}
		if !slices.EqualFunc(calls, want, func(c transcript.Call, line string) bool {
			return c.Line == line && c.Dir == "/home/dev/shop" && c.Agent == agent
		}) || r.Skipped > 0 {
			t.Fatalf("%s: skipped %d, calls %.40v", agent, r.Skipped, calls)
		}
		if test := calls[1]; test.Exit != 1 || !strings.HasPrefix(test.Output, "=== RUN") || !strings.HasSuffix(strings.TrimSpace(test.Output), "\nFAIL") {
			t.Errorf("%s: the failing run is %+v", agent, test)
		}
		for _, long := range calls[6:] {
			if whole := strings.Count(strings.TrimSpace(long.Output), "\n") == 8999; long.Cut == whole || long.Cut != (agent == "claude") {
				t.Errorf("%s: %s has %d bytes, and Cut is %v", agent, long.Line, len(long.Output), long.Cut)
			}
		}
		if again := callsIn(t, r, file, bytes.NewReader(content(t, file))); len(again) > 0 {
			t.Errorf("%s: a resumed session repeats %d calls", agent, len(again))
		}
	}
}

func TestSessionsWithAHook(t *testing.T) {
	for agent, file := range recorded(t, "hooked") {
		calls := callsIn(t, transcript.NewReader(), file, bytes.NewReader(content(t, file)))
		if len(calls) != 6 || calls[1].Line != "wtk go test -v ./..." {
			t.Fatalf("%s: %.40v", agent, calls)
		}
		if status := calls[0]; status.Line != "wtk git status" && status.Replacer != "wtk hook claude --paired" {
			t.Errorf("%s: %+v", agent, status)
		}
	}
}

func TestDamagedLinesAreSkippedAndCounted(t *testing.T) {
	overlong := `"` + strings.Repeat("x", transcript.MaxLine) + "\"\n"
	for agent, file := range recorded(t, "hooked") {
		sound := strings.ReplaceAll(string(content(t, file)), "\n", "\r\n")
		r := transcript.NewReader()
		calls := callsIn(t, r, file, strings.NewReader("\ufeff{}\n\n\x00\x00\n"+overlong+strings.Repeat("[", 20_000)+"\n"+sound+`{"toolCalls":"tool_use`))
		if len(calls) != 6 || r.Skipped != 4 {
			t.Errorf("%s: %d calls, %d lines skipped", agent, len(calls), r.Skipped)
		}
	}
}

func FuzzTranscript(f *testing.F) {
	files := recorded(f, "hooked")
	for _, file := range files {
		f.Add(content(f, file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range files {
			r := transcript.NewReader()
			callsIn(t, r, file, bytes.NewReader(data))
			if lines := int64(bytes.Count(data, []byte("\n")) + 1); r.Skipped > lines {
				t.Errorf("%d of %d lines skipped", r.Skipped, lines)
			}
		}
	})
}

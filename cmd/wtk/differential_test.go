package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// A lineMaker generates shell lines. Whatever goes into a pipe, a substitution
// or a variable also lands in a file of its own, so that files show it all.
type lineMaker struct {
	*rand.Rand
	names int
}

func (m *lineMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

// fill replaces the placeholders: S a command list, C a simple command, F a new file.
func (m *lineMaker) fill(template string, depth int) string {
	var line strings.Builder
	for i, piece := range strings.Split(template, "@") {
		if i > 0 {
			switch piece[0] {
			case 'S':
				line.WriteString(m.list(depth - 1))
			case 'C':
				line.WriteString(m.simple())
			case 'F':
				m.names++
				fmt.Fprintf(&line, "out%d", m.names)
			}
			piece = piece[1:]
		}
		line.WriteString(piece)
	}
	return line.String()
}

func (m *lineMaker) simple() string {
	return m.pick("", "", "", "A=1 ", `A="x y" B=\; `, "env A=2 ", "timeout 60 ") +
		m.pick("go test", "go test", "go vet", "git status", `"git" st'atus'`, "make test", "other") +
		m.pick("", "", " ./...", ` 'a b' "c;d"`, ` "$A" \$ é`, " \\\n -v", ` "$(echo 'x  y')"`, " {1,2}", ` 'git status && ls'`)
}

func (m *lineMaker) list(depth int) string {
	if depth <= 0 {
		return m.simple()
	}
	return m.fill(m.pick(
		"@S && @S", "@S || @S", "@S; @S", "@S\n@S", "@C # go test\n@S", "{ ! @C; }",
		"@C | tee @F", "@C | tee @F | tail -30", "@C 2>&1 | head -900", "@C |& grep -v RUN", "{ @S\n} | cat >@F", "@C | grep -c . >@F",
		"echo input | @C", "@C | tail -40 >@F", "( @S\n) 2>&1 | wc -c >@F", "@C | { @C; }",
		"@C >@F", "@C >>@F 2>&1", "@C 2>@F", "@C 2>&1 >@F", "@C &>@F", "@C >&2", "@C 2>/dev/null", "@C 3>@F >&3", "@C 3>&1 1>&2 2>&3 | cat >@F",
		"{ @S\n} >@F", "{ @S\n} 2>@F", "{ @C >&2; } 2>@F", "( @S\n)", "( exec >@F; @S\n)",
		"printf %s \"$( @S\n)\" >@F", "v=$( @S\n); echo \"$v\" >@F", "echo `other` `git status` >@F", "cat <( @S\n: ) >@F",
		"{ cat >@F <<'END'\ngit status; $(go test)\nEND\n}", "{ cat >@F <<END\n$(git status)\nEND\n}", "{ @C <<-END\n\tgo test\n\tEND\n}", "@C <<<word",
		"if @S\nthen @S\nelse @S\nfi", "for A in 1 2; do @S\ndone", "for A in 1 2; do @S\ndone >@F", "while @C && false; do :; done",
		"case $? in 0) @S\n;; 1|2) @C;& *) @C;; esac", "case $(git status) in *hint*|*use*) echo raw >@F;; esac",
		"{ f() { @C; }; f; f >@F; }", "( git() { echo mine >@F; }; git status )", "{ @C >@F & wait $!; }", "( set -eo pipefail; @C | tail -9; @C )",
		"{ @C | tail -40; echo ${PIPESTATUS[*]} >@F; }", "{ @C; echo $? >@F; }", "[[ $(go test) == *RUN* ]]",
	), depth)
}

func TestRewrittenLinesMeanTheSame(t *testing.T) {
	const linesPerSeed = 60
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t).Resident()
			for name, replay := range map[string]struct {
				plugin, recording string
				status            int
			}{
				"go": {"go", "go-test-verbose-failures", 1}, "git": {"git", "git-status-3-files", 0},
				"make": {"go", "go-test-verbose-pass", 0}, "other": {"git", "git-log-recent", 3},
			} {
				output := u.Write(filepath.Join(u.Bin, name+".output"), recording(t, replay.plugin, replay.recording))
				// Each call leaves a file named by its arguments, variables and stdin.
				u.Stub(name, fmt.Sprintf("call=$({ printf '<%%s>' %s \"$A\" \"$B\" \"$@\"; cat; } | cksum)\necho >>\"call $call\"\ncat %s; echo warning >&2; exit %d", name, output, replay.status))
			}
			maker := lineMaker{Rand: rand.New(rand.NewPCG(seed, 1))}
			condensed := 0
			for range linesPerSeed {
				line := maker.list(1 + maker.IntN(3))
				want, wantFiles := u.Bash(line), takeFiles(t, u.Project)
				rewritten := u.Wtk("rewrite", line).Output
				if seed%2 == 1 {
					rewritten = codexLine(u, line, nil) // there any command may take a prefix
				}
				got, gotFiles := u.Bash(cmp.Or(strings.TrimSuffix(rewritten, "\n"), line)), takeFiles(t, u.Project)
				if strings.Contains(want.Output, "syntax error") {
					t.Fatalf("the generator is at fault:\n%s\n%s", line, want.Output)
				}
				if got.Status != want.Status || !maps.Equal(gotFiles, wantFiles) {
					t.Fatalf("%s\nbecame\n%s\nstatus %d, want %d\nfiles %q\nwant  %q", line, rewritten, got.Status, want.Status, gotFiles, wantFiles)
				}
				if len(got.Output) < len(want.Output) {
					condensed++
				}
			}
			if condensed < linesPerSeed/10 {
				t.Errorf("only %d of %d lines were condensed, which proves little", condensed, linesPerSeed)
			}
		})
	}
}

// takeFiles reads the files in dir and removes them.
func takeFiles(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	entries, err := os.ReadDir(dir)
	wtktest.Check(t, err)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		data, err := os.ReadFile(path)
		wtktest.Check(t, err)
		files[entry.Name()] = string(data)
		wtktest.Check(t, os.Remove(path))
	}
	return files
}

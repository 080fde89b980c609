//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// These are the ways in which output condensers have been reported to fail,
// each tried with the real tools.

const repository = `git init -q -b main && seq 300 >f && git add f && git commit -qm first && `

// tryLine runs a line as typed and as rewritten, each time for a new user after setup.
func tryLine(t *testing.T, setup, line string) (plain, hooked wtktest.Result) {
	t.Parallel()
	run := func(how func(*wtktest.User, string) wtktest.Result) wtktest.Result {
		u := wtktest.NewUser(t)
		u.Setenv("GIT_AUTHOR_DATE", "2026-01-02T03:04:05Z")
		u.Setenv("GIT_COMMITTER_DATE", "2026-01-02T03:04:05Z")
		u.Setenv("GOCACHE", wtktest.GoEnv(t, "GOCACHE"))
		u.Bash(`export PATH; STUBS=${PATH%%:*}; `+setup+" true").Want(t, 0)
		return how(u, line)
	}
	return run((*wtktest.User).Bash), run((*wtktest.User).Hooked)
}

// stub is setup that puts a script on PATH.
func stub(name, script string) string {
	return "cat >$STUBS/" + name + " <<'END'\n#!/bin/sh\n" + script + "\nEND\nchmod +x $STUBS/" + name + " && "
}

func TestResultIsExactlyThatOfAPlainRun(t *testing.T) {
	for name, c := range map[string][2]string{
		"a later stage counts every match":     {"", `seq 60 >f; grep -n . f | wc -l`},
		"a redirected diff applies":            {repository + "seq 2 301 >f &&", `git diff >p; git apply -R p; head -825 f >new; cksum p f new`},
		"a scan sees the middle of a hunk":     {repository + "(seq -f a%g 149; echo NEEDLE; seq -f b%g 150) >f && git commit -qam two &&", `git show HEAD | grep -c NEEDLE`},
		"a substitution gets the bare name":    {"echo content >notes &&", `f=$(ls -t | head -1); cat "$f"`},
		"case keeps its terminator":            {"", `ls; case x in x) echo A;; esac`},
		"an assignment is not a command":       {"mkdir jq && touch jq/f &&", "J=./jq\nls $J/f"},
		"a heredoc message arrives whole":      {repository, "git commit -q --allow-empty -m \"$(cat <<'E'\nit's \"$one\"\n\n`two`\nE\n)\"; git log -1 --format=%B"},
		"sudo gets no wrapper":                 {stub("sudo", `echo "$@"`), `sudo docker ps`},
		"escape prefixes run raw":              {repository, `command grep -rn 1 f; WTK_DISABLED=1 git show; \git log`},
		"a function is not skipped":            {repository, `git() { echo mine; }; git log`},
		"an alias is not skipped":              {repository, "shopt -s expand_aliases\nalias git='echo mine'\ngit log"},
		"a script name is not a tool":          {stub("pnpm", "echo mine") + stub("eslint", "echo wrong"), `pnpm lint`},
		"grep gets its own flags":              {"echo 'def f():' >a.py &&", `grep -rn def a.py; grep -iE 'A|F' a.py`},
		"rg is rg":                             {stub("rg", `echo "rg $*"`), `rg -l foo dir 2>/dev/null; rg --files`},
		"the shell's choice of build tool":     {stub("gradle", "echo on PATH") + "echo 'echo wrapper' >gradlew && chmod +x gradlew &&", `gradle build`},
		"find sees ignored files":              {"git init -q && echo '*.log' >.gitignore && touch a.log &&", `find . -name '*.log'`},
		"find takes any predicate":             {"mkdir -p a/b &&", `find . -type d -empty; find a b`},
		"add without paths stages nothing":     {repository + "touch new &&", `git add 2>/dev/null; git status --porcelain`},
		"an empty stash says so":               {repository, `git stash push`},
		"version text is verbatim":             {"", `git --version; go version; grep --help`},
		"head gives the first lines":           {"seq -f '// line %g of \"src/*.rs\"' 500 >src.rs &&", `head -10 src.rs; cat src.rs; sed -n 5,90p src.rs`},
		"a second read is the same":            {"seq 500 >f &&", `cat f; cat f`},
		"stderr is shown":                      {"", `ls /nope`},
		"failures keep their status":           {"echo 1 >a && echo 2 >b &&", `diff a b && echo same; echo $?; find ./nope`},
		"a failure stops a chain":              {"", `GIT_CEILING_DIRECTORIES=/ GIT_DIR=nope git status && echo next`},
		"stdin arrives":                        {stub("kubectl", "wc -l"), `printf 'a\nb\n' >f; wc -l <f; kubectl apply -f - <f; cat f | kubectl apply -f -`},
		"endless input ends":                   {"", `head -c 100 /dev/zero | wc -c; yes | head -n 2`},
		"a binary download stays exact":        {stub("curl", "exec tar cz f") + "seq 999 >f &&", `curl -s URL | tar xzO | cksum`},
		"a legacy code page is not re-encoded": {stub("go", `printf '\325\322\262\273\265\275\316\304\274\376 %s\n' $(seq 30); exit 1`), `go build`},
	} {
		t.Run(name, func(t *testing.T) {
			plain, hooked := tryLine(t, c[0], c[1])
			hooked.Is(t, plain.Status, plain.Output)
			if plain.Output == "" {
				t.Error("the line prints nothing, and so proves nothing")
			}
		})
	}
}

func TestFactsStayInView(t *testing.T) {
	const module = "printf 'module demo\\n\\ngo 1.22\\n' >go.mod && "
	goTest := func(body string) string {
		return module + "cat >demo_test.go <<'END'\npackage demo\nimport \"testing\"\n" + body + "\nEND\n"
	}
	cjk := strings.Repeat("目录", 10)
	for name, c := range map[string]struct {
		setup, line string
		facts       []string
	}{
		"merge commits": {
			repository + "git switch -qc b && git commit -q --allow-empty -m side && git switch -q main && git merge -q --no-ff b &&",
			"git log", []string{"Merge branch 'b'", "side", "first"},
		},
		"every commit": {
			repository + "for i in $(seq 60); do git commit -q --allow-empty -m \"step $i.\"; done &&",
			"git log --oneline; git log", []string{"step 60.", "step 31.", "step 1.", "first"},
		},
		"a huge deletion and the file after it": {
			repository + "seq 160000 >big && echo old >z && git add . && git commit -qm two && rm big && echo new >z &&",
			"git diff", []string{"big", "\n-80000\n", "\n-160000\n", "\n-old\n+new\n"},
		},
		"a rebase in progress": {
			repository + "git commit -q --allow-empty -m two && GIT_SEQUENCE_EDITOR='sed -i.old s/^pick/edit/' git rebase -qi HEAD~ && touch $(seq -f new%g 60) &&",
			"git status", []string{"rebase in progress", "new1\n", "new37\n", "new60\n"},
		},
		"a change of line endings":        {"seq -f 'a: %g' 30 >x && sed 's/: 7$/: 7\\r/' x >y &&", "diff -u x y; diff x y", []string{"+a: 7\r\n", "> a: 7\r\n"}},
		"a missing package":               {module, "go build ./nope", []string{"nope"}},
		"a package that does not compile": {goTest("func TestA(t *testing.T) { undefinedThing() }"), "go test ./...", []string{"demo_test.go:3", "undefined: undefinedThing", "build failed"}},
		"the site of a panic": {
			goTest("func TestIndex(t *testing.T) { var s []int; _ = s[len(t.Name())] }"),
			"go test ./...", []string{"TestIndex", "index out of range [9]", "demo_test.go:3"},
		},
		"benchmark results": {goTest("func BenchmarkA(b *testing.B) {}"), "go test -bench . -benchtime 1x", []string{"BenchmarkA", "ns/op"}},
		"invalid UTF-8":     {stub("go", `printf 'error \343\n' >&2; seq -f '=== RUN   Test%g' 9; exit 1`), "go test", []string{"error \343\n"}},
		"multibyte names":   {"mkdir " + cjk + " && touch $(seq -f " + cjk + "/é%g 20) &&", "find .; ls -la", []string{cjk, "é17"}},
	} {
		t.Run(name, func(t *testing.T) {
			plain, hooked := tryLine(t, c.setup, c.line)
			hooked.Want(t, plain.Want(t, plain.Status, c.facts...).Status, c.facts...)
		})
	}
}

func TestResponseBodyIsUntouched(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not installed")
	}
	body := "[\n" + strings.Repeat("    {\"id\":    7},\n", 200) + "    {}\n]\n"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(body)) }))
	defer server.Close()
	wtktest.NewUser(t).Hooked("curl -s "+server.URL).Is(t, 0, body)
}

func TestGenericCommandUsesNoSecondShell(t *testing.T) {
	t.Parallel()
	wtktest.NewUser(t).Wtk("err", "printf", `%s\n`, "a; echo b").Is(t, 0, "a; echo b\n")
}

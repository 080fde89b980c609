package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi"
)

func TestEnvMasksSecrets(t *testing.T) {
	for entry, want := range map[string]string{
		"PWD=/home/dev":                              "/home/dev",
		"GIT_AUTHOR_EMAIL=dev@example.com":           "dev@example.com",
		"REMOTE=git@example.com:a/b.git":             "git@example.com:a/b.git",
		"API_TOKEN=":                                 "",
		"aws_secret_access_key=abc":                  "****",
		"PGPASSWORD=abc":                             "****",
		"MYSQL_PWD=abc":                              "****",
		"CI_THING=ghp_0000000000000000":              "****",
		"PEM=-----BEGIN PRIVATE KEY-----\nabcd=":     "****",
		"DB=postgres://app:p@ss/w@db.example.com/x":  "postgres://app:****@db.example.com/x",
		"CACHE=redis://:abc@localhost":               "redis://:****@localhost",
		"DB=app:abc@tcp(localhost)/x":                "app:****@tcp(localhost)/x",
		"REPO=https://abc@example.com/x":             "https://****@example.com/x",
		"API=https://example.com/?api_key=abc&v=2":   "https://example.com/?api_key=****&v=2",
		"CONN=Server=db;Pwd=abc;App=x":               "Server=db;Pwd=****;App=x",
		"OPTS=-Ddb.password=abc --token abc -Xmx1g":  "-Ddb.password=**** --token **** -Xmx1g",
		`SETUP={"user": "app", "password": "a b c"}`: `{"user": "app", "password": "****"}`,
	} {
		name, _, _ := strings.Cut(entry, "=")
		for _, end := range []string{"\x00", "\n"} {
			expect(t, shown("env", "", entry+end), name+"="+want+"\n")
		}
	}
	expect(t, shown("env", "", "GOPATH=/go\x00HOME=/h\x00CARGO_X=a\nb\x00", "filter=go"), "CARGO_X=a\\nb\nGOPATH=/go\n")
}

func TestDeps(t *testing.T) {
	for file, texts := range map[string][2]string{
		"package.json": {`{"name": "a", "dependencies": {"b": "^1", "c": "2"}, "devDependencies": {"d": "3"}}`, "dependencies: b ^1, c 2\ndevDependencies: d 3\n"},
		"go.mod":       {"module m\n\nrequire (\n\ta v1.0.0\n\tb v2.0.0 // indirect\n)\nreplace a => ../a\n", "module: m\nrequire: a v1.0.0\nindirect: b v2.0.0\nreplace: a => ../a\n"},
		"Cargo.toml":   {"[package]\r\nname = \"a\"\r\n[dependencies]\r\nb = \"1\" # why\r\n[profile.dev]\r\nlto = true\r\n", "[dependencies]\nb = \"1\"\n"},
		"pyproject.toml": {"[project]\nname = \"a\"\ndependencies = [\n  \"b[x]>=1\",\n  \"c\",\n]\nreadme = \"R\"\n",
			"[project]\ndependencies = [\"b[x]>=1\", \"c\", ]\n"},
		"requirements-dev.txt": {"\ufeff# pinned\nb==1 \\\n    --hash=sha256:00\n    # via c\n", "b==1\n"},
	} {
		expect(t, shown("deps", file, texts[0]), texts[1])
	}
	expect(t, shown("deps", "go.mod", "module m\r\rrequire a v1.0.0\r"), "module: m\nrequire: a v1.0.0\n")
	expect(t, shown("deps", "", "Gemfile\nREADME.md\ngo.mod\n", "select=true"), "Gemfile\ngo.mod\n")
}

func TestAFailedRunKeepsWhatIsNotChatter(t *testing.T) {
	var chatter, names string
	for i := range 30 {
		chatter += fmt.Sprintf("step %d\n", i)
		names += fmt.Sprintf("case_%d\n", i)
	}
	for _, name := range []string{"err", "test", "summary"} {
		got := shown(name, "", chatter+"the tide table is upside down\n"+chatter+"Failed tests:\n\n"+names+"\n"+chatter)
		if !strings.Contains(got, "upside down") || !strings.Contains(got, names) || strings.Contains(got, "step 12") {
			t.Errorf("%s gave\n%s", name, got)
		}
		expect(t, shown(name, "", chatter), chatter)
	}
}

func TestFailuresThatDifferOnlyInNumbersStay(t *testing.T) {
	for _, form := range []string{"case %d: 200 vs 503\n", "row %d\n", "Checking order %d: 3 of 4\n", "[%d/30] cart: 3 of 4\n"} {
		text := ""
		for i := range 30 {
			text += fmt.Sprintf(form, i)
		}
		for _, name := range []string{"err", "test", "summary"} {
			expect(t, shown(name, "", text+"30 checks failed\n"), text+"30 checks failed\n")
		}
	}
	const value = "want failed:\nfirst\n\nsecond\n"
	expect(t, shown("test", "", value), value)
}

func TestFindingsStayWholeAfterASuccess(t *testing.T) {
	var text, want string
	for i, message := range strings.Split(strings.Repeat("Input reaches a sink.|", 12)+"Input is insecure and may fail.", "|") {
		finding := fmt.Sprintf("  src/f%d.js\n  > rule-%d\n      %s\n", i, i, message)
		text, want = text+finding+"\n", want+finding
	}
	chatter := strings.Repeat("scanning\n", 20) + "\n"
	reply := filter.Apply(abi.Request{Filter: "err", Exit: new(0), Body: []byte(chatter + text)})
	expect(t, string(reply.Body), want)
}

func TestUsualSlipsInJSONAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  // why\n  \"a\": 1\n}\n": "no comments", "```json\n{}\n```\n": "Markdown fence", "\ufeff{\"a\": [1,\r\n]}": "remove the comma",
	} {
		for _, name := range []string{"json", "deps"} {
			if got := shown(name, "package.json", text); !strings.Contains(got, want) {
				t.Errorf("%s of %q gave %s", name, text, got)
			}
		}
	}
}

func TestSmartReadsBareCRs(t *testing.T) {
	expect(t, shown("smart", "a.go", "package a\r\rfunc b() {}\r"), "Go, 3 lines, 1 function\nDeclares: b\n")
}

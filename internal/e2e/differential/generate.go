//go:build e2e

package differential

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A Case is a set of permission rules, and lines to run under them.
type Case struct {
	// Allow, Ask and Deny hold the leading words of commands. Each client's test spells them its own way.
	Allow, Ask, Deny []string
	Lines            []string
}

// Seeds returns count seeds. They start at 1, or at $WTK_TEST_SEED to search further.
func Seeds(count int) (seeds []uint64) {
	first, err := strconv.ParseUint(os.Getenv("WTK_TEST_SEED"), 10, 64)
	if err != nil {
		first = 1
	}
	for i := range uint64(count) {
		seeds = append(seeds, first+i)
	}
	return seeds
}

var (
	// tools are the stand-ins. A last argument that holds "fail" makes one exit with status 1.
	tools    = []string{"go", "pytest", "make", "npm", "cargo", "deploy"}
	commands = []string{
		"go test", "go vet", "pytest", "make check", "npm test", "npm install", "cargo build", "deploy now",
	}
	arguments = []string{
		"", "", "", "./...", "fail", "-v fail", "'two words'", "sub/*.txt", "{a,b}", "$MODE", "../up", "~/x",
	}
	variables = []string{"MODE=ci", "PYTHONPATH=src", "CGO_ENABLED=0", "NODE_ENV=production", "MODE='a b'", "GOGC=50"}
	wrappers  = []string{"timeout 60", "env MODE=x", "nice", "time", "command"}
	endings   = []string{
		"2>&1", "2>&1 | tail -20", "2>&1 | tail -20", "| tail -n 5", "| grep ok", "| grep -v ok | head -40",
		"|& tail -3", "| wc -l", "2>/dev/null", "> out.log", "| tee out.log", "| tail /etc/passwd", "| grep {.,/etc/passwd}",
	}
	companions = []string{
		"echo done", "git status", "ls sub", "ls /etc", "cat sub/a.txt", "true", "touch made", "export MODE=y",
	}
	groups  = []string{"(cd sub && %)", "echo $(%)", "for n in 1 2; do %; done", "{ %; }"}
	joiners = []string{" && ", " && ", "; ", " || ", "\n"}
)

type generator struct {
	*rand.Rand
	ruled []string // the leading words that some rule names
}

// Generate returns the case of a seed, with this many lines. The lines only run stand-in tools and
// harmless commands, and none leaves the shell in another folder.
func Generate(seed uint64, lines int) Case {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	var c Case
	for _, at := range g.Perm(len(commands))[:4] {
		c.Allow = append(c.Allow, commands[at])
	}
	c.Allow = append(c.Allow, g.pick(variables)+" "+g.pick(commands), g.pick(tools))
	c.Ask = []string{g.pick(commands) + " -v"}
	c.Deny = []string{g.pick(variables[:4]) + " " + g.pick(commands), g.pick(commands) + " ./..."}
	g.ruled = slices.Concat(c.Allow, c.Allow, c.Ask, c.Deny)
	for range lines {
		c.Lines = append(c.Lines, g.line())
	}
	return c
}

func (g generator) pick(from []string) string { return from[g.IntN(len(from))] }

// maybe picks one time in odds, and otherwise returns "".
func (g generator) maybe(odds int, from []string) string {
	if g.IntN(odds) > 0 {
		return ""
	}
	return g.pick(from)
}

func (g generator) command() string {
	head := g.pick(g.ruled)
	if g.IntN(4) == 0 {
		head = g.pick(commands)
	}
	words := []string{g.maybe(8, variables)}
	if !strings.Contains(head, "=") {
		words = append(words, g.maybe(6, wrappers))
	}
	words = append(words, head, g.pick(arguments), g.maybe(2, endings))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func (g generator) line() string {
	switch command := g.command(); g.IntN(12) {
	case 0:
		return command + g.pick(joiners) + g.command()
	case 1:
		return command + g.pick(joiners) + g.pick(companions)
	case 2:
		return g.pick(companions) + g.pick(joiners) + command
	case 3:
		return "cd . && " + command
	case 4:
		return strings.Replace(g.pick(groups), "%", command, 1)
	default:
		return command
	}
}

// Command bench measures a built wtk: what its filters keep and save, the time
// it adds, and the memory it takes. Run it from the top of the repository, as
// `make bench` does. Memory is read from /proc, so those figures need Linux.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
)

func main() {
	binary := flag.String("wtk", "bin/wtk", "the binary to measure")
	only := flag.String("only", "filters|latency|cold|volume|memory",
		"a regular expression that chooses among these sections and the slow one named sweep")
	rounds := flag.Int("rounds", 100, "how often each quick command is timed")
	flag.Parse()
	log.SetFlags(0)

	chosen := regexp.MustCompile(*only)
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	lab := newLab(*binary, *rounds)
	defer lab.close()
	for _, section := range []struct {
		name    string
		measure func()
	}{
		{"filters", lab.filters}, {"latency", lab.latency}, {"cold", lab.cold},
		{"volume", lab.volume}, {"memory", lab.memory}, {"sweep", lab.sweep},
	} {
		if chosen.MatchString(section.name) {
			fmt.Printf("\n## %s\n", section.name)
			section.measure()
		}
	}
}

// report prints a figure beside its target, which is the most that it may be.
func report(what string, figure, target float64, unit string) {
	verdict := ""
	if target > 0 {
		verdict = fmt.Sprintf("(target %.3g)", target)
		if figure > target {
			verdict += " MISSED"
		}
	}
	fmt.Printf("%-58s %8.2f %-6s %s\n", what, figure, unit, verdict)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err) // so that the lab is still closed
	}
}

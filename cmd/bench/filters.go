package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tiktoken-go/tokenizer"
)

type tally struct {
	cases, sound, facts, lost, before, after int
	savings                                  float64 // the sum of each case's, in percent
}

// filters replays every recording and prints facts kept and o200k tokens by plugin.
func (l *lab) filters() {
	codec := must(tokenizer.Get(tokenizer.O200kBase))
	byPlugin, total := map[string]*tally{}, &tally{}
	var bytesBefore, bytesAfter int
	for _, r := range l.recordings {
		replay := must(r.Replay(filepath.Join(l.bin, "wtk"), must(os.MkdirTemp(l.root, "case")), l.env))
		before, after := must(codec.Count(string(r.Output))), must(codec.Count(string(replay.Output)))
		bytesBefore, bytesAfter = bytesBefore+len(r.Output), bytesAfter+len(replay.Output)
		if byPlugin[r.Plugin] == nil {
			byPlugin[r.Plugin] = &tally{}
		}
		for _, t := range []*tally{byPlugin[r.Plugin], total} {
			t.cases, t.facts, t.lost, t.before, t.after = t.cases+1, t.facts+len(r.Keep), t.lost+replay.Lost, t.before+before, t.after+after
			t.savings += percentSaved(before, after)
			if len(replay.Faults) == 0 && after <= before {
				t.sound++
			}
		}
	}
	fmt.Println("| Plugin | Sound cases | Facts kept | o200k tokens | Saved in total | Mean per case |\n|---|---|---|---|---|---|")
	for _, plugin := range slices.Sorted(maps.Keys(byPlugin)) {
		byPlugin[plugin].print(plugin)
	}
	total.print("All")
	fmt.Printf("\nBy `wtk gain`'s estimate of bytes/4, uncapped: %d to %d, %.1f%% saved\n", bytesBefore/4, bytesAfter/4, percentSaved(bytesBefore, bytesAfter))
}

func (t *tally) print(name string) {
	fmt.Printf("| %s | %d of %d | %d of %d | %d to %d | %.1f%% | %.1f%% |\n",
		name, t.sound, t.cases, t.facts-t.lost, t.facts, t.before, t.after, percentSaved(t.before, t.after), t.savings/float64(t.cases))
}

func percentSaved(before, after int) float64 {
	return 100 * float64(before-after) / float64(max(before, 1))
}

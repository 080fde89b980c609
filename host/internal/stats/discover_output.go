package stats

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/stats/report"
	"github.com/wtk-project/wtk/registry"
)

// An OutputKind says what some shell output was.
type OutputKind string

// The kinds of output.
const (
	Reads    OutputKind = "reads"
	Searches OutputKind = "searches"
	Diffs    OutputKind = "diffs"
	Listings OutputKind = "listings"
	Data     OutputKind = "data"
	Tests    OutputKind = "tests"
	Queries  OutputKind = "queries"
	Scripts  OutputKind = "scripts"
	Other    OutputKind = "other"
)

var kindTitles = map[OutputKind]string{
	Reads: "File reads", Searches: "Searches", Diffs: "Diffs and commits", Listings: "File listings",
	Data: "JSON and other data", Tests: "Tests, builds and other tasks", Queries: "Status and service queries",
	Scripts: "Scripts and unknown tools", Other: "Short or unrecognised",
}

// A KindShare is the tokens of one kind of output.
type KindShare struct {
	Kind   OutputKind `json:"kind"`
	Tokens int64      `json:"tokens"`
	Pct    float64    `json:"pct"`
}

// kindShares returns the kinds that have tokens, the largest first.
func kindShares(tokens map[OutputKind]int64) []KindShare {
	var total int64
	for _, n := range tokens {
		total += n
	}
	shares := []KindShare{}
	for kind, n := range tokens {
		if n > 0 {
			shares = append(shares, KindShare{kind, n, report.Share(n, total)})
		}
	}
	slices.SortFunc(shares, func(a, b KindShare) int { return cmp.Or(cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Kind, b.Kind)) })
	return shares
}

// measure says what the call's tokens were.
func (o *outcome) measure(call transcript.Call, _ condense.Result) {
	kind := Other
	if len(o.line.producers) == 1 {
		kind = o.line.producers[0].outputKind()
		if kind == Tests || kind == Scripts && o.line.producers[0].isNamedTool() && !looksLikeSourceOrData(call.Output) {
			o.filterable = o.received
		}
	}
	o.kinds = map[OutputKind]int64{kind: o.received}
}

// outputKind returns the kind of what a program prints, where its content does not tell.
func (p producer) outputKind() OutputKind {
	switch {
	case p.verbatim:
		return Reads
	case p.route.Effect == registry.ReadOnly:
		return Queries
	case p.route.Filter != nil && !p.route.Detect:
		return Tests
	}
	return Scripts
}

// isNamedTool is false for an interpreter with a script on its line, whose output is never twice the same.
func (p producer) isNamedTool() bool {
	args := p.route.Args
	hasInlineScript := len(args) > 1 && slices.Contains([]string{"-", "-c", "-lc", "-e", "--eval"}, args[1])
	return p.route.Tool != "" && !hasInlineScript
}

// looksLikeSourceOrData reports whether a text is one from which no filter may drop
// a line: JSON, code, markup, a diff, rows of fields, or mostly numbers and ids.
func looksLikeSourceOrData(text string) bool {
	const sampleSize = 16 << 10
	if json.Valid([]byte(text)) {
		return true
	}
	text = text[:min(len(text), sampleSize)]
	var lines, code, wordBytes, allBytes int
	rows := map[[3]int]int{} // lines by their number of each separator
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" {
			continue
		}
		lines++
		if strings.ContainsAny(trimmed[len(trimmed)-1:], "{};,:(>") || strings.HasPrefix(line, "@@ ") {
			code++
		}
		rows[[3]int{strings.Count(line, ","), strings.Count(line, "\t"), strings.Count(line, "|")}]++
		for word := range strings.FieldsSeq(trimmed) {
			if allBytes += len(word); !strings.ContainsFunc(word, unicode.IsDigit) {
				wordBytes += len(word)
			}
		}
	}
	delete(rows, [3]int{})
	for _, alike := range rows {
		if alike*10 >= lines*9 {
			return true
		}
	}
	return code*4 >= lines || wordBytes*4 < allBytes
}

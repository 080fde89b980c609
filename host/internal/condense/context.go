package condense

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/host/internal/condense/recall"
	"github.com/wtk-project/wtk/registry"
)

// MaxContext is the most bytes of earlier results that are looked at, counted from the newest.
const MaxContext = 1 << 20

const (
	// minReferenceSaving is how many times its own size a reference must stand for.
	minReferenceSaving = 2
	// A block may have two references, and one more for each linesPerReference of its lines.
	linesPerReference = 60
	// recentResults is how many results count as straight before a request, since calls come in parallel.
	recentResults = 3
	// References stop once the model has gone back after maxWentBack of them, if that is a third or more.
	maxWentBack = 3
)

// earlierLines is an earlier result, split into lines.
type earlierLines struct {
	Earlier
	command string // Line, as a reference quotes it
	lines   []string
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func splitContext(context []Earlier) (split []earlierLines) {
	room := MaxContext
	for _, earlier := range slices.Backward(context) {
		if room -= len(earlier.Output); room < 0 {
			break
		}
		split = append(split, earlierLines{earlier, quote(earlier.Line, maxQuotedCommand), linesOf(earlier.Output)})
	}
	slices.Reverse(split)
	return split
}

func textsOf(context []earlierLines) (texts [][]string) {
	for _, earlier := range context {
		texts = append(texts, earlier.lines)
	}
	return texts
}

// withReferences returns the draft with references in place of lines that the
// model already has. Its referred is 0 if there are none. blocks is nil if whole needed no split.
func (j *Job) withReferences(part Part, whole draft, blocks []block) (referring draft) {
	isLong := func(d draft) bool { return len(d.text) <= MaxContext && countLines(d.text) >= minOverlap }
	mayRefer := slices.ContainsFunc(blocks, func(b block) bool { return b.Referable && isLong(b.condensed) }) ||
		blocks == nil && isLong(whole) && j.isOneCommand() && j.pipelines[0].Route.Effect == registry.ReadOnly
	if j.request.Context == nil || !j.condenser.Config.Context.Enabled || !part.isWhole() || !mayRefer {
		return whole
	}
	context := splitContext(j.request.Context())
	lines := linesOf(string(whole.text))
	switch {
	case len(findOverlaps(lines, textsOf(context))) == 0:
		return whole
	case asksAgain(j.request.Line, lines, context):
		j.event.WentBack = true
		j.note("Nothing refers to earlier results: this text was asked for again straight after a reference.")
		return whole
	case goesBackOften(context):
		j.note("Nothing refers to earlier results: the model has often gone back after a reference.")
		return whole
	}
	if blocks == nil {
		blocks = j.asOneBlock(part, whole)
	}
	id := recall.ID(part.Body)
	for _, b := range blocks {
		d := b.condensed
		if b.Referable && isLong(d) {
			d.text = j.refer(b, context, id)
			d.referred = max(len(b.condensed.text)-len(d.text), 0)
		}
		referring.join(d)
	}
	return referring
}

// asOneBlock asks what kind of text an output is that has been filtered as a whole.
func (j *Job) asOneBlock(part Part, whole draft) []block {
	blocks := j.split(part)
	if len(blocks) == 0 || slices.ContainsFunc(blocks, func(b block) bool { return !b.Referable && len(b.raw) >= minSize }) {
		return nil
	}
	all := slices.MaxFunc(blocks, func(a, b block) int { return a.Size - b.Size })
	if all.condensed = whole; whole.changed || len(blocks) > 1 {
		all.Numbers = ""
	}
	return []block{all}
}

// refer returns the block's text with its longest overlaps replaced.
func (j *Job) refer(b block, context []earlierLines, recallID string) []byte {
	lines := linesOf(string(b.condensed.text))
	replacements, taken := map[int]string{}, make([]bool, len(lines))
	for _, found := range findOverlaps(lines, textsOf(context)) {
		for _, o := range usableParts(found, lines, taken, b.Dependent) {
			run := lines[o.start:o.end]
			r := referenceTo(context[o.source].Line, run)
			line := r.line(numbersAt(b.Numbers, o.start, o.end), recallID)
			pays := len(strings.Join(run, "\n")) >= minReferenceSaving*len(line)
			if pays && len(replacements) < 2+len(lines)/linesPerReference && slices.Equal(r.resolve(context), run) {
				replacements[o.start] = line
				for i := range run {
					taken[o.start+i] = true
				}
				j.note("%d lines became a reference: the model has them from `%s`.", len(run), visible(r.command))
			}
		}
	}
	var text []byte
	for i, line := range lines {
		if !taken[i] || replacements[i] != "" {
			if taken[i] {
				line = replacements[i]
			}
			text = append(append(text, line...), '\n')
		}
	}
	if !bytes.HasSuffix(b.condensed.text, []byte("\n")) {
		text = text[:len(text)-1]
	}
	return text
}

// usableParts cuts an overlap down to runs that no reference has taken, that start and end
// with a line to quote, and that leave in view the heading of any dependent line below them.
func usableParts(o overlap, lines []string, taken []bool, dependent string) (parts []overlap) {
	isDependent := func(i int) bool { return strings.IndexByte(dependent, (lines[i] + "\n")[0]) >= 0 }
	add := func(start, end int) {
		for start < end && strings.TrimSpace(lines[start]) == "" {
			start++
		}
		for start < end && strings.TrimSpace(lines[end-1]) == "" {
			end--
		}
		if end-start >= minOverlap {
			parts = append(parts, overlap{start, end, o.source})
		}
	}
	for start, end := o.start, o.start; start < o.end; start = end + 1 {
		for end = start; end < o.end && !taken[end]; {
			end++
		}
		heading := end
		for heading >= start && heading < len(lines) && isDependent(heading) {
			heading--
		}
		if heading >= start && heading < end {
			add(start, heading)
			add(heading+1, end)
		} else {
			add(start, end)
		}
	}
	return parts
}

// numbersAt returns the numbers of lines start to end of a block whose ranges are given, or "".
func numbersAt(ranges string, start, end int) string {
	const maxRanges = 3
	var picked []string
	for span := range strings.SplitSeq(ranges, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if size := last - first + 1; first > 0 {
			if start < size && end > 0 {
				picked = append(picked, strconv.Itoa(first+max(start, 0))+"-"+strconv.Itoa(first+min(end, size)-1))
			}
			start, end = start-size, end-size
		}
	}
	if len(picked) > maxRanges || end > 0 {
		return ""
	}
	return strings.Join(picked, ", ")
}

// asksAgain reports whether lines are what a recent result showed only by reference.
func asksAgain(shellLine string, lines []string, context []earlierLines) bool {
	for i := max(len(context)-recentResults, 0); i < len(context); i++ {
		if !HasReference(context[i].Output) {
			continue
		}
		whole, referred := expand(context[i].lines, context[:i])
		isMostlyTheSame := covered(lines, [][]string{whole})*5 >= len(lines)*4
		if context[i].Line == shellLine || isMostlyTheSame && covered(lines, referred) > 0 {
			return true
		}
	}
	return false
}

// goesBackOften reports whether references were often followed by a recall or the same line again.
func goesBackOften(context []earlierLines) bool {
	referring, wentBack := 0, 0
	for i, earlier := range context {
		if !HasReference(earlier.Output) {
			continue
		}
		referring++
		if slices.ContainsFunc(context[i+1:min(i+1+recentResults, len(context))], func(later earlierLines) bool {
			_, id, recalls := strings.Cut(later.Line, " recall ")
			id, _, _ = strings.Cut(id, " ")
			return later.Line == earlier.Line || recalls && strings.Contains(earlier.Output, " recall "+id+"]")
		}) {
			wentBack++
		}
	}
	return wentBack >= maxWentBack && wentBack*3 >= referring
}

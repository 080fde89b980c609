package condense

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/condense/recall"
	"github.com/wtk-project/wtk/host/internal/config"
)

// minMarkedSaving is how many estimated tokens a marked cut must save. Less is
// within the estimate's error, and not worth a reader's doubt.
const minMarkedSaving = 12

// sampleID stands in a marker that is weighed before its original is stored.
const sampleID = "3f9a1c"

// FaultStore is an event's fault when a cut was given up for want of a place to keep the original.
const FaultStore = "the original could not be stored"

// guard gives the draft with its marker, or the raw text if that is as good.
func (j *Job) guard(part Part, d draft) []byte {
	raw := part.Body
	if j.dodgesPreview(part, d.text) {
		return j.skip(raw, "the agent would save the raw text to a file and read only its start, which is less")
	}
	if !d.needsMarker() && d.referred == 0 {
		if !part.Last {
			d.text = endLine(d.text)
		}
		if shrinks(raw, d.text, nil, 1) {
			return d.text
		}
		return j.skip(raw, "the answer is no shorter")
	}

	if !part.isWhole() {
		return j.guardSeries(part, d)
	}
	text := endLine(d.text)
	if !shrinks(raw, text, d.marker(sampleID), minMarkedSaving) {
		return j.skip(raw, fmt.Sprintf("with its marker the answer would save under %d estimated tokens", minMarkedSaving))
	}
	id, err := j.keep(part, text)
	if err != nil {
		return j.skipUnkept(raw, err)
	}
	j.event.Marked = true
	return append(text, d.marker(id)...)
}

// needsMarker is false for a layout, and for references, which are their own markers.
func (d draft) needsMarker() bool { return d.hidden > 0 || len(d.foreign) > 0 }

// IsMarked reports whether text holds a marker, as when the hook is registered twice.
func IsMarked(text []byte) bool {
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("[wtk: ")) && bytes.Contains(line, []byte(" recall ")) {
			return true
		}
	}
	return false
}

func (j *Job) skip(raw []byte, why string) []byte {
	j.skipReason = why
	return raw
}

// skipUnkept gives up a cut whose original was not stored.
func (j *Job) skipUnkept(raw []byte, err error) []byte {
	if !errors.Is(err, recall.ErrDeclined) {
		j.fault = FaultStore
	}
	return j.skip(raw, "a cut needs its original kept, and "+err.Error())
}

// dodgesPreview reports whether a slight cut would bring an output just under
// the size at which the agent saves it to a file, so that far more would arrive.
func (j *Job) dodgesPreview(part Part, text []byte) bool {
	limit := j.request.Agent.Success
	succeeded := part.Exit == nil || *part.Exit == 0
	comesUnder, isSlight := len(part.Body) > limit && len(text) <= limit, len(text) > len(part.Body)/2
	return j.request.Agent.Previewed && succeeded && comesUnder && isSlight
}

// shrinks reports whether text and marker are fewer bytes than raw, and fewer
// tokens by at least margin.
func shrinks(raw, text, marker []byte, margin int) bool {
	size := len(text) + len(marker)
	if size >= len(raw) {
		return false
	}
	needed := estimateTokens(text, size) + estimateTokens(marker, size) + margin
	return estimateTokens(raw, needed) >= needed
}

func endLine(text []byte) []byte {
	if len(text) > 0 && text[len(text)-1] != '\n' {
		return append(text, '\n')
	}
	return text
}

// marker is the line that announces a cut and names the way back.
func (d draft) marker(id string) []byte {
	if !d.needsMarker() {
		return nil
	}
	what := "changed"
	switch {
	case d.hidden == 1:
		what = "1 line hidden"
	case d.hidden > 1:
		what = fmt.Sprintf("%d lines hidden", d.hidden)
	}
	what += d.scope
	if len(d.foreign) > 0 {
		what += " by " + strings.Join(labels(d.foreign), ", ")
	}
	if kinds := labels(d.kinds); len(kinds) > 0 {
		what += " (" + strings.Join(kinds, ", ") + ")"
	}
	return fmt.Appendf(nil, "[wtk: %s; %s recall %s]\n", what, config.ProgramName(), id)
}

// labels keeps those of a plugin's words that are short and plain, so that it
// cannot speak in the host's voice.
func labels(given []string) []string {
	const maxLabels, maxLength = 4, 64
	odd := func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && !strings.ContainsRune(" -_./'", c)
	}
	var plain []string
	for _, label := range given {
		isPlain := label != "" && len(label) <= maxLength && !strings.ContainsFunc(label, odd)
		if isPlain && !slices.Contains(plain, label) && len(plain) < maxLabels {
			plain = append(plain, label)
		}
	}
	return plain
}

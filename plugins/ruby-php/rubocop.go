package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func rubocop(in sdk.Input, out *sdk.Output) {
	lines := hidePendingCops(in.Lines(), out)
	file := offences{writer: diag.NewWriter(out)}
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		offence, isOffence := parseOffence(line)
		switch {
		case isOffence:
			if i+1 < len(lines) && strings.HasPrefix(lines[i+1], "(Using Ruby ") {
				i++
				offence.Message += " " + lines[i]
			}
			file.add(offence)
			if i+2 < len(lines) && diag.IsCaretLine(lines[i+2]) {
				if _, another := parseOffence(lines[i+1]); !another {
					out.Hide(2, "source excerpts")
					i += 2
				}
			}
		case sdk.Blank(line), line == "Offenses:":
		case sdk.Scan(line, "Inspecting %d file"), sdk.Scan(line, "Inspecting %d files"):
			if i+1 < len(lines) && sdk.Only(lines[i+1], ".IRCWEF") {
				i++
			}
		default:
			file.flush()
			file.writer.Line(line)
		}
	}
	file.flush()
	file.writer.Flush()
}

func parseOffence(line string) (diag.Diagnostic, bool) {
	place, message, _ := strings.Cut(line, ": ")
	d, ok := diag.ParsePlace(place) // the severity makes it safe to take a path with spaces
	d.Message = message
	return d, ok && sdk.Indent(line) == 0 && sdk.HasPrefix(message, "C: ", "W: ", "E: ", "F: ", "R: ", "I: ")
}

// offences gathers one file's offences, so that a message is written once with
// all its positions.
type offences struct {
	writer    *diag.Writer
	file      string
	messages  []string
	positions map[string][]string
}

func (o *offences) add(d diag.Diagnostic) {
	if d.File != o.file {
		o.flush()
		o.file, o.positions = d.File, map[string][]string{}
	}
	if o.positions[d.Message] == nil {
		o.messages = append(o.messages, d.Message)
	}
	o.positions[d.Message] = append(o.positions[d.Message], d.Position)
}

func (o *offences) flush() {
	for _, message := range o.messages {
		o.writer.Add(diag.Diagnostic{File: o.file, Position: strings.Join(o.positions[message], ", "), Message: message})
	}
	o.file, o.messages = "", o.messages[:0]
}

// hidePendingCops hides the sample configuration for cops that are new.
func hidePendingCops(lines []string, out *sdk.Output) []string {
	kept := make([]string, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		if i+1 < len(lines) && lines[i+1] == "  Enabled: true" && sdk.Scan(lines[i], "%w/%w: # %snew in %s") {
			out.Hide(2, "unconfigured cops")
			i++
		} else {
			kept = append(kept, lines[i])
		}
	}
	return kept
}

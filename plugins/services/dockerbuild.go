package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// dockerBuild keeps each step of the Dockerfile with all that it printed, for BuildKit and the classic builder.
func dockerBuild(in sdk.Input, out *sdk.Output) { writeBuild(in.Lines(), out) }

type build struct {
	out     *sdk.Output
	titles  map[string]string // by step number
	printed map[string]bool   // titles and output, in the form that a recap repeats
	step    string            // the step whose title came last
	title   string            // that title, until it is written
	inRecap bool              // within the copy of a failed step's last lines
}

func writeBuild(lines []string, out *sdk.Output) {
	b := build{out: out, titles: map[string]string{}, printed: map[string]bool{}}
	for i, line := range lines {
		var step, rest string
		if sdk.Scan(line, "#%d %s", &step, &rest) {
			b.stepLine(line, step, rest)
		} else if line != "" {
			b.otherLine(line, at(lines, i+1))
		}
	}
	b.writeTitle()
}

func (b *build) writeTitle() {
	if b.title != "" {
		b.out.Line(b.title)
		b.title = ""
	}
}

func (b *build) stepLine(line, step, rest string) {
	var text string
	switch {
	case buildProgress(rest):
	case b.titles[step] == rest || b.titles[step] == "" && sdk.HasPrefix(rest, "[", "exporting ", "resolv", "docker-image://", "building with "):
		b.writeTitle()
		b.titles[step], b.step, b.title = rest, step, line
		b.printed[" > "+rest+":"] = true
	case step != b.step: // its title was cut off, so the line keeps its number
		b.writeTitle()
		b.out.Line(line)
	case rest == "CACHED" || sdk.Scan(rest, "DONE %fs"):
		b.finish(rest)
	case sdk.Scan(rest, "%d.%d %s", nil, nil, &text):
		b.printed[rest] = true
		if !sdk.Blank(text) {
			b.writeTitle()
			b.out.Line(text)
		}
	default:
		b.writeTitle()
		b.out.Line(line)
	}
}

// finish puts the outcome of a silent step beside its title, unless the step is the builder's own.
func (b *build) finish(outcome string) {
	switch {
	case b.title == "":
		b.out.Line("#", b.step, " ", outcome)
	case sdk.Contains(b.titles[b.step], "internal] load ", "[auth] ") && !strings.Contains(b.title, "] RUN "):
		b.out.Hide(2, "setup steps")
	default:
		b.out.Line(b.title, " ", outcome)
	}
	b.title = ""
}

func buildProgress(rest string) bool {
	var tail string
	if rest == "..." {
		return true
	}
	isMeter := sdk.Scan(rest, "sha256:%x %s", nil, &tail) || sdk.Scan(rest, "extracting sha256:%x%s", nil, &tail) ||
		sdk.Scan(rest, "transferring %w:%s", nil, &tail) || sdk.Scan(rest, "exporting layers%s", &tail) ||
		sdk.Scan(rest, "resolve %w@sha256:%x%s", nil, nil, &tail) || sdk.Scan(rest, "pushing layers%s", &tail)
	tail = strings.TrimSuffix(tail, " done")
	return isMeter && (tail == "" || sdk.Only(tail, " /.0123456789kMGBs"))
}

func (b *build) otherLine(line, next string) {
	b.writeTitle()
	switch {
	case line == "------":
		b.inRecap = strings.HasPrefix(next, " > [")
	case b.inRecap && b.printed[line], line == "--------------------", sdk.Scan(line, "View build details: docker-desktop://%w"):
	case line == " ---> Using cache":
		b.out.Line(line)
	case sdk.Scan(line, " ---> %x"), sdk.Scan(line, " ---> Running in %x"), sdk.Scan(line, " ---> Removed intermediate container %x"),
		sdk.Scan(line, "Removing intermediate container %x"):
		b.out.Hide(1, "layer ids")
	case layerProgress(line):
	case strings.HasPrefix(line, "Sending build context to Docker daemon"):
		b.out.Line(line[strings.LastIndex(line, "Sending build context"):])
	default:
		b.out.Line(line)
	}
}

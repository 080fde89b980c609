package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const shortCommit = 10

func gitleaks(in sdk.Input, out *sdk.Output) {
	var (
		leaks groups[string]
		after []string // other lines, from the first finding on
	)
	for lines := in.Lines(); len(lines) > 0; {
		if found, size := readLeak(lines); size > 0 {
			leaks.add(found.rule, found.String())
			out.Hide(found.details, "finding details")
			lines = lines[size:]
			continue
		}
		switch line := lines[0]; {
		case isGitleaksBanner(line), strings.Contains(line, " INF Unknown SCM platform. Use --platform to include links in findings."):
		case len(leaks.headings) == 0:
			out.Line(line)
		default:
			after = append(after, line)
		}
		lines = lines[1:]
	}
	for _, rule := range leaks.headings {
		out.Line(rule, ":")
		out.Lines(leaks.members[rule])
	}
	out.Lines(after)
}

func isGitleaksBanner(line string) bool {
	return sdk.Blank(line) || line == "    ░    gitleaks" || strings.HasPrefix(line, "    ") && sdk.Only(line, " ○│╲░")
}

type leak struct {
	rule, file, line, commit, match, secret string
	details                                 int // lines that String leaves out
}

// readLeak reads the finding that starts lines. Its size is 0 unless it is
// whole, and has only known fields of one line each.
func readLeak(lines []string) (found leak, size int) {
	if !strings.HasPrefix(lines[0], "Finding: ") {
		return found, 0
	}
	for i, line := range lines {
		name, value, _ := strings.Cut(line, ":")
		value = strings.TrimSpace(value)
		var field *string
		switch name {
		case "Finding":
			field = &found.match
		case "Secret":
			field = &found.secret
		case "RuleID":
			field = &found.rule
		case "File":
			field = &found.file
		case "Line":
			field = &found.line
		case "Commit":
			field = &found.commit
		case "Entropy", "Tags", "Author", "Email", "Date":
			found.details++
			continue
		case "Fingerprint":
			if found.rule == "" || found.file == "" || found.line == "" {
				return found, 0
			}
			if i+1 < len(lines) && strings.HasPrefix(lines[i+1], "Link: ") {
				found.details++
				i++
			}
			found.details++
			return found, i + 1
		}
		if field == nil || *field != "" || i > 0 && name == "Finding" {
			break
		}
		*field = value
	}
	return found, 0
}

func (l leak) String() string {
	text := "  " + l.file + ":" + l.line
	if l.commit != "" {
		text += " (commit " + l.commit[:min(len(l.commit), shortCommit)] + ")"
	}
	text += ": " + l.match
	if !strings.Contains(l.match, l.secret) {
		text += " Secret: " + l.secret
	}
	return text
}

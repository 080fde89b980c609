package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// terraformHints holds the paragraphs that every run prints, on one line and with Terraform's names.
var terraformHints = []string{
	"Terraform used the selected providers to generate the following execution plan. Resource actions are indicated with the following symbols:",
	"Terraform will perform the following actions:",
	`Note: You didn't use the -out option to save this plan, so Terraform can't guarantee to take exactly these actions if you run "terraform apply" now.`,
	"Terraform has compared your real infrastructure against your configuration and found no differences, so no changes are needed.",
	`You may now begin working with Terraform. Try running "terraform plan" to see any changes that are required for your infrastructure. All Terraform commands should now work.`,
	"If you ever set or change modules or backend configuration for Terraform, rerun this command to reinitialize your working directory. If you forget, other commands will detect it and remind you to do so if necessary.",
}

var terraformLegend = []string{
	"  + create", "  ~ update in-place", "  ~ update in-place (current -> planned)", "  - destroy", " <= read (data resources)",
	"-/+ destroy and then create replacement", "+/- create replacement and then destroy",
}

type plan struct {
	out       *sdk.Output
	inChanges bool     // a resource's heading has been seen, so a heredoc's start would have been too
	heredoc   int      // within a string of several lines, which stays exact: a column left of its text and right of its end
	unknown   []string // names of new attributes whose values are not known yet
	margin    string   // their indent and sign
}

// terraform condenses plan, init and validate, of OpenTofu too.
func terraform(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	p := plan{out: out}
	for i := 0; i < len(lines); i++ {
		if n := terraformHint(lines[i:]); n > 0 {
			i += n - 1
		} else {
			p.line(lines[i])
		}
	}
	p.writeUnknown()
}

// terraformHint counts the lines of the hint that starts lines, however it is wrapped.
func terraformHint(lines []string) int {
	if !sdk.HasPrefix(lines[0], "Terraform ", "OpenTofu ", "Note: You ", "You may now ", "If you ever ") {
		return 0
	}
	for _, rest := range terraformHints {
		n := 0
		for ok := true; ok && rest != ""; n++ {
			line := strings.ReplaceAll(strings.ReplaceAll(at(lines, n), "OpenTofu", "Terraform"), `"tofu`, `"terraform`)
			rest, ok = strings.CutPrefix(rest, line)
			rest, ok = strings.TrimPrefix(rest, " "), ok && line != ""
		}
		if rest == "" {
			for slices.Contains(terraformLegend, at(lines, n)) {
				n++
			}
			return n
		}
	}
	return 0
}

func (p *plan) line(line string) {
	switch {
	case p.heredoc > 0:
		if sdk.Indent(line) < p.heredoc && sdk.Scan(line, "%_EOT%s") {
			p.heredoc = 0
		}
		p.out.Line(line)
	case p.inChanges && strings.HasPrefix(line, "  ") && p.attribute(line):
	default:
		p.writeUnknown()
		p.other(line)
	}
}

func (p *plan) other(line string) {
	line = strings.TrimPrefix(line, "│ ")
	switch {
	case line == "", line == "╷", line == "╵", line == "│", strings.HasPrefix(line, "─") && table.Ruler(line):
	case line[0] != ' ' && terraformRead(line):
		p.out.Hide(1, "state reads")
	default:
		p.inChanges = p.inChanges || strings.HasPrefix(line, "  # ") || line == "Changes to Outputs:"
		p.write(line)
	}
}

func terraformRead(line string) bool {
	return strings.Contains(line, ": Refreshing state... [id=") && strings.HasSuffix(line, "]") ||
		strings.HasSuffix(line, ": Refreshing state...") || strings.HasSuffix(line, ": Reading...") ||
		sdk.Contains(line, ": Read complete after ", ": Still reading... [")
}

// attribute writes "  ~ name   = value" without its padding, and reports whether line is one.
// Neighbours that are added with a value yet unknown share a line.
func (p *plan) attribute(line string) bool {
	start := sdk.Indent(line)
	if sdk.HasPrefix(line[start:], "+ ", "- ", "~ ") {
		start += 2
	}
	var name, value string
	if !sdk.Scan(line[start:], "%w %_= %s", &name, &value) || name[0] == '"' && (strings.Count(name, `"`) != 2 || strings.Contains(name, `\`)) {
		return false
	}
	margin := line[:start]
	opens := sdk.HasPrefix(value, "{", "[", "<<", "jsonencode(")
	if margin != p.margin || opens {
		p.writeUnknown()
	}
	p.margin = margin
	if value == "(known after apply)" && strings.HasSuffix(margin, "+ ") {
		p.unknown = append(p.unknown, name)
	} else {
		p.write(margin + name + " = " + value)
	}
	return true
}

func (p *plan) write(line string) {
	if strings.HasSuffix(strings.TrimSuffix(line, " # forces replacement"), "<<-EOT") {
		p.heredoc = sdk.Indent(line) + len("~ ") + 1
	}
	p.out.Line(line)
}

func (p *plan) writeUnknown() {
	if len(p.unknown) > 0 {
		p.out.Line(p.margin, strings.Join(p.unknown, ", "), " = (known after apply)")
		p.unknown = p.unknown[:0]
	}
}

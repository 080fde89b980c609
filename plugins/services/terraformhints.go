package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// terraformHints holds the paragraphs that every run prints, on one line and with Terraform's names.
var terraformHints = []string{
	"Terraform used the selected providers to generate the following execution plan. " +
		"Resource actions are indicated with the following symbols:",
	"An execution plan has been generated and is shown below. " +
		"Resource actions are indicated with the following symbols:",
	"Terraform will perform the following actions:",
	"Refreshing Terraform state in-memory prior to plan... The refreshed state will be used to calculate this plan, " +
		"but will not be persisted to local or remote state storage.",
	`Note: You didn't specify an "-out" parameter to save this plan, so Terraform can't guarantee that exactly ` +
		`these actions will be performed if "terraform apply" is subsequently run.`,
	"You can apply this plan to save these new output values to the Terraform state, " +
		"without changing any real infrastructure.",
	`Note: You didn't use the -out option to save this plan, so Terraform can't guarantee to take exactly ` +
		`these actions if you run "terraform apply" now.`,
	"Terraform has compared your real infrastructure against your configuration and found no differences, " +
		"so no changes are needed.",
	`You may now begin working with Terraform. Try running "terraform plan" to see any changes that ` +
		`are required for your infrastructure. All Terraform commands should now work.`,
	"If you ever set or change modules or backend configuration for Terraform, rerun this command to " +
		"reinitialize your working directory. If you forget, other commands will detect it and " +
		"remind you to do so if necessary.",
}

var terraformLegend = []string{
	"  + create", "  ~ update in-place", "  ~ update in-place (current -> planned)", "  - destroy",
	" <= read (data resources)", "-/+ destroy and then create replacement", "+/- create replacement and then destroy",
}

// terraformHint returns the length of the hint that starts lines, however it is wrapped.
func terraformHint(lines sdk.Span) int {
	if !sdk.HasPrefix(lines.Text[0], "Terraform ", "OpenTofu ", "Note: You ", "You ", "If you ever ",
		"An execution plan ", "Refreshing Terraform ") {
		return 0
	}
	for _, rest := range terraformHints {
		n := 0
		for ok := true; ok && rest != ""; n++ {
			line := strings.ReplaceAll(lines.Peek(n), "OpenTofu", "Terraform")
			line = strings.ReplaceAll(line, `"tofu`, `"terraform`)
			rest, ok = strings.CutPrefix(rest, line)
			rest, ok = strings.TrimPrefix(rest, " "), ok && line != ""
		}
		if rest == "" {
			for slices.Contains(terraformLegend, lines.Peek(n)) {
				n++
			}
			return n
		}
	}
	return 0
}

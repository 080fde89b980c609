package main

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

var dropReportBanners = drop("yarn %w v%d.%d.%d", "bun %w v%w (%x)", "Done in %fs.", "info Color legend :", `"<%w>"%_: %w Update %s`,
	"Legend: production dependency, optional only, dev only", "│")

var npmAudit = steps(dropBlanks, dropReportBanners, dropNpmHints, unbox)

var npmOutdated = steps(dropBlanks, dropReportBanners, dropNpmHints, unbox, unpadVersions)

func npmList(in sdk.Input, out *sdk.Output) {
	all := []step{dropBlanks, dropReportBanners, dropNpmHints, undrawTree}
	if !namesPackage(in.Args) {
		all = append(all, hideDeduped, hide("absent optional packages", "UNMET OPTIONAL DEPENDENCY %s"))
	}
	steps(all...)(in, out)
}

// namesPackage reports whether the command may ask who needs some package. Every branch is then part of the answer.
func namesPackage(args []string) bool {
	const programAndSubcommand = 2
	return len(args) < programAndSubcommand ||
		slices.ContainsFunc(args[programAndSubcommand:], func(arg string) bool { return !strings.HasPrefix(arg, "-") && !sdk.Digits(arg) })
}

// undrawTree turns the branches of a tree into indents.
func undrawTree(lines []string, _ report) []string {
	for i, line := range lines {
		branch := strings.TrimLeft(line, "│| ")
		if sdk.HasPrefix(branch, "├── ", "└── ", "├─┬ ", "└─┬ ", "├─ ", "└─ ", "+-- ", "`-- ") {
			depth := utf8.RuneCountInString(line[:len(line)-len(branch)])
			lines[i] = strings.Repeat(" ", depth) + branch[strings.IndexByte(branch, ' '):]
		} else if sdk.Indent(line) == 0 && strings.HasSuffix(branch, "ependencies:") {
			lines[i] = branch
		}
	}
	return lines
}

// hideDeduped hides further uses of a package that is listed in full elsewhere.
func hideDeduped(lines []string, out report) []string {
	listed := make(map[string]bool, len(lines))
	for _, line := range lines {
		listed[unindent(line)] = true
	}
	kept := slices.DeleteFunc(lines, func(line string) bool {
		name, deduped := strings.CutSuffix(unindent(line), " deduped")
		return deduped && sdk.Indent(line) > 1 && listed[name]
	})
	out.Hide(len(lines)-len(kept), "deduped packages")
	return kept
}

// unbox removes the borders and padding of the tables that pnpm, Yarn and Bun draw.
func unbox(lines []string, _ report) []string {
	kept := lines[:0]
	for _, line := range lines {
		switch {
		case table.Ruler(line):
		case sdk.HasPrefix(line, "│ ", "| "):
			kept = append(kept, sdk.Squeeze(strings.ReplaceAll(strings.Trim(line, "│|"), "│", "|")))
		default:
			kept = append(kept, line)
		}
	}
	return kept
}

func unpadVersions(lines []string, _ report) []string {
	inTable := false
	for i, line := range lines {
		if inTable = inTable || sdk.Scan(line, "Package %_Current %s"); inTable && sdk.Indent(line) == 0 {
			lines[i] = sdk.Squeeze(line)
		}
	}
	return lines
}

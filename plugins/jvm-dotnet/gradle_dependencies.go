package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const branchWidth = len("+--- ")

// A dependencyReport is what `gradle dependencies` has shown so far.
type dependencyReport struct {
	configuration string
	shownUnder    map[string]string // the configuration under which a tree or a branch was given
}

// condenseDependencies indents trees by spaces alone, and gives each tree and each branch once.
func condenseDependencies(lines sdk.Span) {
	report := dependencyReport{shownUnder: map[string]string{}}
	for i := 0; i < len(lines.Text); i++ {
		line := lines.Text[i]
		switch next := lines.Peek(i + 1); {
		case line == "":
		case depth(line) == 0:
			start := i
			for depth(lines.Peek(i+1)) >= 0 {
				i++
			}
			report.condenseTree(lines.Slice(start, i+1))
			report.configuration = ""
		case next == "No dependencies" && configurationName(line) != "":
			lines.Slice(i, i+2).Hide("empty configurations")
			i++
		case lines.Peek(i-1) == "" && configurationName(line) != "":
			if report.configuration = configurationName(line); depth(next) == 0 && strings.Contains(line, " - ") {
				lines.At(i).Shorten(report.configuration+unresolvable(line), "descriptions")
			}
		case isRuler(line) && (namesProject(next) || namesProject(lines.Peek(i-1))):
			lines.At(i).Drop()
			clear(report.shownUnder) // the next project has configurations of the same names
		}
	}
}

func namesProject(line string) bool {
	return sdk.HasPrefix(line, "Root project", "Project '", "Project :")
}

// configurationName reads "NAME", "NAME (n)" or "NAME - DESCRIPTION", and returns "" for any other line.
func configurationName(line string) string {
	name, rest, _ := strings.Cut(line, " ")
	if rest != "" && rest != "(n)" && !sdk.HasPrefix(rest, "- ") {
		return ""
	}
	return name
}

func unresolvable(heading string) string {
	if hasSuffix(heading, " (n)") {
		return " (n)"
	}
	return ""
}

// depth returns how many branches lead to a line of a tree, or -1 for any other line.
func depth(line string) int {
	for n := 0; len(line) > branchWidth; n, line = n+1, line[branchWidth:] {
		if sdk.HasPrefix(line, "+--- ", `\--- `) {
			return n
		}
		if !sdk.HasPrefix(line, "|    ", "     ") {
			break
		}
	}
	return -1
}

func (r *dependencyReport) condenseTree(tree sdk.Span) {
	plain := tree.Map(func(line string) string {
		n := depth(line)
		return strings.Repeat(" ", n+1) + line[(n+1)*branchWidth:]
	})
	if under := r.shownBefore(plain.Text); under != "" {
		tree.Shorten(" the same as "+under, "repeated dependencies")
		return
	}
	for start, end := 0, 1; start < len(plain.Text); start, end = end, end+1 {
		for sdk.Indent(plain.Peek(end)) > 1 {
			end++
		}
		if isWhole := end-start == len(plain.Text); !isWhole {
			if under := r.shownBefore(plain.Text[start:end]); under != "" {
				tree.Slice(start, end).Shorten(plain.Text[start]+" and the rest as in "+under, "repeated dependencies")
				continue
			}
		}
		for i := start; i < end; i++ {
			tree.At(i).Rewrite(plain.Text[i])
		}
	}
}

// shownBefore returns the configuration that has already shown lines, or else notes that this one does.
func (r *dependencyReport) shownBefore(lines []string) string {
	const minLines = 3
	if len(lines) < minLines || r.configuration == "" {
		return ""
	}
	key := strings.Join(lines, "\n")
	under := r.shownUnder[key]
	if under == "" {
		r.shownUnder[key] = r.configuration
	}
	return under
}

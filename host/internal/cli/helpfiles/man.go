package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wtk-project/wtk/host/internal/plugin/edition"
)

// manPage gives one page for all commands. It has no date, so that builds are reproducible.
func manPage(root *cobra.Command) string {
	var page strings.Builder
	name := escape(root.Name())
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"%s %s\" \"User Commands\"\n.nh\n.ad l\n", strings.ToUpper(name), name, edition.Version)
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n", name, escape(root.Short))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n.B %s\nTOOL [ARG...]\n.br\n.B %[1]s\nCOMMAND [flags]\n.SH DESCRIPTION\n", name)
	describe(&page, root)
	page.WriteString(".SH COMMANDS\n")
	describeBelow(&page, root)
	page.WriteString(".SH EXIT STATUS\nA tool that is run keeps its own status. Otherwise 0 is success, 1 a failure and 2 a usage error.\n")
	return page.String()
}

func describeBelow(page *strings.Builder, parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() {
			fmt.Fprintf(page, ".SS %s\n", escape(command.UseLine()))
			describe(page, command)
			describeBelow(page, command)
		}
	}
}

func describe(page *strings.Builder, command *cobra.Command) {
	for paragraph := range strings.SplitSeq(cmp.Or(command.Long, command.Short+"."), "\n\n") {
		if isLaidOut := strings.Contains("\n"+paragraph, "\n  "); isLaidOut {
			verbatim(page, paragraph)
		} else {
			fmt.Fprintf(page, ".PP\n%s\n", escape(paragraph))
		}
	}
	command.NonInheritedFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(flag)
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", escape(names), escape(value), escape(usage))
	})
	if command.Example != "" {
		verbatim(page, command.Example)
	}
}

func verbatim(page *strings.Builder, text string) {
	fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", escape(text))
}

// escape keeps text from being read as roff, and keeps what is typed into a shell ASCII.
func escape(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`, "\n.", "\n\\&.").Replace("\n" + text)
	return text[1:]
}

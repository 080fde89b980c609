package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestManPageHoldsEachVisibleCommandAsText(t *testing.T) {
	run := func(*cobra.Command, []string) {}
	root, group := &cobra.Command{Use: "wtk-oss", Short: "Condense"}, &cobra.Command{Use: "plugin", Short: "Plugins"}
	leaf := &cobra.Command{Use: "new NAME", Long: ".wtk holds\n.lock files", Example: `  wtk grep '\d'`, Run: run}
	leaf.Flags().StringP("lang", "l", "", "write it in this `language`")
	group.AddCommand(leaf, &cobra.Command{Use: "secret", Hidden: true, Run: run})
	root.AddCommand(group)

	page := manPage(root)
	for _, want := range []string{
		`.SS wtk\-oss plugin new NAME [flags]`, "\\&.wtk holds\n\\&.lock files", `\fB\-l, \-\-lang\fR \fIlanguage\fR`, `  wtk grep \(aq\ed\(aq`,
	} {
		if !strings.Contains(page, "\n"+want+"\n") {
			t.Errorf("no line %q in:\n%s", want, page)
		}
	}
	if strings.Contains(page, "secret") {
		t.Error("a hidden command is listed")
	}
}

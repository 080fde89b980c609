package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
	"github.com/wtk-project/wtk/host/internal/sandbox"
	"github.com/wtk-project/wtk/registry"
)

// A Finding is the result of one check.
type Finding struct {
	Subject string
	Detail  string // what held, if Err is nil
	Err     error
}

// A Verifier checks the plugins and rules of a catalog.
type Verifier struct {
	Catalog    *catalog.Catalog
	Worker     *sandbox.Client
	Only       string // a plugin or filter; "" for all
	RequireAll bool   // a rule without an inline test is a failure
	Report     func(Finding)
}

// Plugins checks each plugin in force, then each loose filters.toml.
func (v Verifier) Plugins() {
	for _, plugin := range v.Catalog.Plugins() {
		if v.Only == "" || v.Only == plugin.Name || slices.Contains(plugin.FilterNames(), v.Only) {
			detail, err := v.plugin(plugin)
			v.Report(Finding{fmt.Sprintf("plugin %s %s (%s)", plugin.Name, plugin.Version, plugin.Scope), detail, err})
		}
	}
	for _, rules := range v.Catalog.Rules() {
		if rules.Path != "" && (v.Only == "" || slices.Contains(rules.Names(), v.Only)) {
			inline, err := TestRules(v.Worker, rules, v.Only)
			v.Report(Finding{"rules " + rules.Path, passed(inline.Passed, inline), cmp.Or(err, v.inlineError(inline))})
		}
	}
}

func (v Verifier) plugin(plugin *catalog.Plugin) (string, error) {
	if err := checkReceipt(plugin); err != nil {
		return "", err
	}
	report, err := TestPlugin(v.Worker, plugin)
	if err = cmp.Or(err, report.Err(), v.inlineError(report.Inline)); err != nil {
		return "", err
	}
	return "digest matches, " + passed(report.Count(), report.Inline), nil
}

// checkReceipt notices a manifest that was edited along with its module.
func checkReceipt(plugin *catalog.Plugin) error {
	if plugin.Scope != catalog.User {
		return nil // a project's manifests are held by trust and the lock file
	}
	receipt, err := store.ReceiptIn(plugin.Path())
	if err != nil || receipt.ManifestSHA256 == "" {
		return err
	}
	manifest, err := fs.ReadFile(plugin.FS, registry.ManifestFile)
	if err == nil && store.ManifestDigest(manifest) != receipt.ManifestSHA256 {
		err = errors.New("its manifest has changed since it was installed; install it again")
	}
	return err
}

func (v Verifier) inlineError(inline InlineReport) error {
	if v.RequireAll && len(inline.Untested) > 0 {
		return errors.Join(inline.Err(), fmt.Errorf("no inline test for %s; add a [[tests.NAME]]",
			strings.Join(inline.Untested, ", ")))
	}
	return inline.Err()
}

func passed(count int, inline InlineReport) string {
	text := fmt.Sprintf("%d passed", count)
	if len(inline.Untested) > 0 {
		text += "; no inline test for " + strings.Join(inline.Untested, ", ")
	}
	return text
}

package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/install"
	"github.com/wtk-project/wtk/host/internal/plugin/source"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
)

// An installRun is one command's hold on the store. Its flags are set before it starts.
type installRun struct {
	inProject bool
	index     config.Index

	user    *install.Installer
	project install.Project
	line    statusLine
}

func (r *installRun) projectFlag(command *cobra.Command) {
	command.Flags().BoolVar(&r.inProject, "project", false, "work on this project's .wtk/plugins.lock, not on your own plugins")
}

func indexFlags(command *cobra.Command, given *config.Index) {
	command.Flags().StringVar(&given.URL, "index", "", "use the index at this `place`, a URL or a folder")
	command.Flags().StringVar(&given.Key, "key", "", "require that index to be signed with this minisign public `key`")
}

// indexes gives the configured indexes, then the one given by flags. A faulty
// config.toml is an error here, since the faulty line may be a key or the policy.
func (a *app) indexes(given config.Index) ([]config.Index, error) {
	if fault := a.config().Fault; fault != nil {
		return nil, fmt.Errorf("correct the configuration first: %w", fault)
	}
	var all []config.Index
	for _, listed := range a.config().Indexes {
		if !source.IsURL(listed.URL) && !filepath.IsAbs(listed.URL) {
			return nil, fmt.Errorf("the [[index]] %q in %s needs a url that is a web address or a full path", listed.URL, config.Path())
		}
		if given.Key != "" && listed.Key != "" && listed.Key != given.Key && source.NormalIndexPlace(listed.URL) == source.NormalIndexPlace(given.URL) {
			return nil, fmt.Errorf("--key is not the key that %s has for this index; leave it out, or correct the file", config.Path())
		}
		all = append(all, listed)
	}
	if given.URL != "" {
		return append(all, given), nil
	} else if given.Key != "" {
		return nil, errors.New("--key needs --index; give both")
	}
	return all, nil
}

// installing wraps the body of a command that changes the store.
func (a *app) installing(r *installRun, body func(args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		indexes, err := a.indexes(r.index)
		if err != nil {
			return err
		}
		writer, err := store.NewWriter()
		if err != nil {
			return err
		}
		defer writer.Close()
		r.user = &install.Installer{
			Fetcher: source.Fetcher{Indexes: indexes, Status: r.line.show}, Store: writer,
			Catalog: a.catalog(""), Policy: a.edition.Policy(a.config().Policy.AllowedLicenses), Worker: a.trialWorker(),
		}
		defer r.user.Worker.Close()
		if r.inProject {
			r.project.Installer = r.user
			if r.project.Root, err = store.ProjectRoot(""); err != nil {
				return err
			}
			defer noteUntrusted()
		}
		return body(args)
	}
}

// report prints what became of one plugin, and gives err with its subject.
func (r *installRun) report(subject, verb string, done install.Outcome, err error) error {
	r.line.end()
	if err != nil {
		return fmt.Errorf("%s: %s", printable(subject), printable(err.Error()))
	}
	label := done.Name + " " + done.Version
	if done.Note != "" {
		fmt.Println(label, printable(done.Note)+".")
		return nil
	}
	if done.Previous != "" && done.Previous != done.Version {
		label += ", in place of " + strings.Replace(done.Previous, store.Bundled, "the bundled one", 1)
	}
	if done.Cases > 0 {
		label += "; " + counted(done.Cases, "case") + " passed"
	}
	fmt.Printf("%s %s.\n", verb, label)
	if state, _ := store.StateOf(done.Name); state.Disabled {
		fmt.Printf("It is disabled until `wtk plugin enable %s`.\n", done.Name)
	}
	return nil
}

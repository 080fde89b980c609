package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aead.dev/minisign"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/source"
	"github.com/wtk-project/wtk/internal/atomicfile"
	"github.com/wtk-project/wtk/registry"
)

func (a *app) pluginSearchCommand() *cobra.Command {
	var given config.Index
	command := &cobra.Command{
		Use: "search [WORD...]", Short: "Find plugins in the indexes, by name, description or program",
		Example: `  wtk plugin search bazel
  wtk plugin search --index https://example.com/wtk`,
	}
	indexFlags(command, &given)
	format := textOrJSON(command)
	command.RunE = func(_ *cobra.Command, words []string) error {
		indexes, err := a.indexes(given)
		if err != nil {
			return err
		}
		type hit struct {
			source.IndexEntry
			Index string `json:"index"`
		}
		hits, rows := []hit{}, [][]string{{"NAME", "VERSION", "LICENCE", "INDEX", "DESCRIPTION"}}
		for x, fault := range (source.Fetcher{Indexes: indexes}).Open(given.URL) {
			if err = errors.Join(err, fault); fault != nil {
				continue
			}
			for _, e := range x.Search(words) {
				hits, rows = append(hits, hit{e, x.Place}), append(rows, []string{e.Name, e.Version, e.License, x.Place, e.Description})
			}
		}
		switch {
		case format.name == "json":
			return errors.Join(err, printPluginsJSON(hits))
		case len(hits) > 0:
			return errors.Join(err, printRows(rows))
		case err == nil:
			fmt.Println("No plugin matches.")
		}
		return err
	}
	return command
}

func (a *app) pluginPackCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "pack [FOLDER|NAME]",
		Short: "Make a plugin's archive, and print its digest",
		Long:  "Pack a built plugin's folder, or a plugin that wtk has. The same files give the same bytes.",
		Example: `  wtk plugin pack
  wtk plugin pack ./bazel -o site/`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			plugin, err := a.toPack(cmp.Or(cmp.Or(args...), "."))
			if err != nil {
				return err
			}
			archive, err := source.Pack(plugin.Plugin)
			if err != nil {
				return err
			}
			if !strings.HasSuffix(output, source.ArchiveSuffix) {
				output = filepath.Join(output, plugin.Name+"-"+plugin.Version+source.ArchiveSuffix)
			}
			if err = os.MkdirAll(filepath.Dir(output), 0o755); err == nil {
				err = atomicfile.Write(output, archive, 0o644)
			}
			if err == nil {
				fmt.Printf("%s  %s\n", registry.Digest(archive), output)
			}
			return err
		},
	}
	command.Flags().StringVarP(&output, "output", "o", ".", "write into this folder, or to this `path` if it ends in .tar.gz")
	return command
}

func (a *app) toPack(given string) (*catalog.Plugin, error) {
	if _, err := os.Stat(filepath.Join(given, registry.ManifestFile)); err == nil {
		return a.catalog("").Open(given)
	}
	all := a.catalog("").Listings()
	if at := slices.IndexFunc(all, func(l catalog.Listing) bool { return l.Name == given }); at >= 0 {
		return all[at].Plugin, nil
	}
	return nil, fmt.Errorf("%q is neither a folder with a %s nor a name in `wtk plugin list`", given, registry.ManifestFile)
}

func (a *app) pluginIndexCommand() *cobra.Command {
	var keyFile string
	command := &cobra.Command{
		Use:   "index FOLDER",
		Short: "List a folder's archives, so that any web server can serve it as an index",
		Example: `  wtk plugin index site
  wtk plugin index site --sign index.key`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			var key *minisign.PrivateKey
			state := "unsigned"
			if keyFile != "" {
				if key, err = source.ReadKey(keyFile, askPassword); err != nil {
					return err
				}
				state = "signed with " + fmt.Sprint(key.Public())
			}
			x, err := source.BuildIndex(args[0], key)
			if err == nil {
				fmt.Printf("Indexed %s in %s, %s.\n", counted(len(x.Plugins), "archive"), x.Place, state)
			}
			return err
		},
	}
	command.Flags().StringVar(&keyFile, "sign", "", "sign the index with the minisign secret key in this `file`")
	return command
}

func askPassword() (string, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return "", errors.New("the key has a password and there is no terminal to ask at; sign index.json with minisign itself, or use a key from `wtk plugin keygen`")
	}
	fmt.Fprint(os.Stderr, "Password: ")
	defer fmt.Fprintln(os.Stderr)
	password, err := term.ReadPassword(int(os.Stdin.Fd()))
	return string(password), err
}

func (a *app) pluginKeygenCommand() *cobra.Command {
	return &cobra.Command{
		Use: "keygen FILE", Short: "Make a minisign key for signing an index", Example: "  wtk plugin keygen index.key", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			public, err := source.NewKey(args[0])
			if err == nil {
				fmt.Printf("Wrote the secret key to %s; it has no password, so keep it private.\nUsers of your index put this in their [[index]]:\nkey = %q\n", args[0], public)
			}
			return err
		},
	}
}

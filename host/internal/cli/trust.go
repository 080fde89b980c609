package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/wtk-project/wtk/host/internal/plugin/store"
	"github.com/wtk-project/wtk/internal/tomlfile"
)

func (a *app) trustCommand() *cobra.Command {
	var list, yes bool
	command := &cobra.Command{
		Use:   "trust",
		Short: "Review this project's filters and plugins, and let them take effect",
		Long: `A project's filters decide what an agent sees, so they are ignored until you
trust them. Trust holds for the files as they are now: any edit voids it.`,
		Example: `  wtk trust
  wtk trust --yes
  wtk trust --list`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if list {
				return listTrusted()
			}
			project, err := store.FindProject("")
			if err != nil {
				return err
			} else if project == nil || len(project.Files) == 0 {
				return errors.New("there is nothing to trust here: no .wtk or .rtk folder, here or above, has a filters.toml, lock file, plugin or pipeline")
			}
			if !yes {
				if err := review(project); err != nil {
					return err
				}
			}
			if err := project.Grant(); err != nil {
				return err
			}
			fmt.Println(printable(fmt.Sprintf("Trusted %s: %s.", project.Root, strings.Join(project.Names(), ", "))))
			noteFaults(a.catalog("").Faults)
			return nil
		},
	}
	command.Flags().BoolVar(&list, "list", false, "list the trusted projects")
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not show the files or ask")
	command.MarkFlagsMutuallyExclusive("list", "yes")
	return command
}

func review(project *store.Project) error {
	for _, name := range project.Names() {
		fmt.Println(printable(fmt.Sprintf("==> %s <==\n%s", name, tomlfile.Plain(project.Files[name]))))
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("nothing was trusted, since there is no terminal to ask at; if you accept these files, run `wtk trust --yes`")
	}
	fmt.Print("Let these files decide what agents see in this project? [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return errors.New("nothing was trusted")
	}
	return nil
}

func listTrusted() error {
	roots, err := store.TrustedRoots()
	if len(roots) == 0 {
		fmt.Println("No project is trusted.")
	}
	for _, root := range roots {
		state := "trusted"
		if project, err := store.ReadProject(root); err != nil || project.Check() != nil {
			state = "changed"
		} else if len(project.Files) == 0 {
			state = "gone"
		}
		fmt.Printf("%-8s %s\n", state, printable(root))
	}
	return err
}

func (a *app) untrustCommand() *cobra.Command {
	return &cobra.Command{
		Use: "untrust [FOLDER]", Short: "Ignore a project's filters and plugins again", Example: "  wtk untrust", Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			root, err := store.RevokeTrust(cmp.Or(args...))
			if err == nil && root == "" {
				fmt.Println("This project was not trusted.")
			} else if err == nil {
				fmt.Printf("No longer trusting %s.\n", printable(root))
			}
			return err
		},
	}
}

// untrusted says why the working directory's project is ignored, or gives nil.
func untrusted() error {
	project, err := store.FindProject("")
	if project == nil {
		return err
	}
	return project.Check()
}

func noteUntrusted() { noteFaults([]error{untrusted()}) }

// noteFaults tells of what is being skipped, each thing once.
func noteFaults(faults []error) {
	var told []string
	for _, fault := range faults {
		if fault != nil && !slices.Contains(told, fault.Error()) {
			told = append(told, fault.Error())
			fmt.Fprintln(os.Stderr, "Note:", printable(fault.Error()))
		}
	}
}

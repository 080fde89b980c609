package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wtk-project/wtk/host/internal/config"
)

// rtkReplacement says what takes the place of one of RTK's commands or flags, or gives "".
func rtkReplacement(words string) string {
	switch strings.TrimPrefix(words, config.ProgramName()+" ") {
	case "gain --quota", "gain -q", "gain --tier", "gain -t", "cc-economics":
		return "wtk does not turn shell tokens into money or quota; `wtk llm-proxy stats` has the provider's own counts"
	case "gain --shadow", "gain --by-rule", "gain --by-method", "gain --by-layer",
		"gain --by-pipeline", "gain --pipeline":
		return "`wtk gain` lists rules and shadow rules whenever there are any"
	case "gain --watch", "gain --text":
		return "`wtk gain` prints once; use `watch wtk gain`"
	case "init --claude-md":
		return "the note for the model is written unless you give --hook-only"
	case "init --trust-filters", "init --no-trust-filters":
		return "use `wtk trust`"
	case "--skip-env":
		return "wtk changes no command's environment; set SKIP_ENV_VALIDATION=1 yourself"
	case "--ultra-compact", "learn", "tasks":
		return "wtk has nothing like it"
	case "hook-audit":
		return "use `wtk doctor` or `wtk hook check`"
	case "plugins":
		return "use `wtk plugin`"
	}
	return ""
}

// withoutVerbose drops RTK's -v from before a command. Alone, -v asks for the version.
func withoutVerbose(args []string) []string {
	isVerbose := func(arg string) bool {
		return arg == "--verbose" || strings.HasPrefix(arg, "-v") && strings.Trim(arg[1:], "v") == ""
	}
	for len(args) > 1 && isVerbose(args[0]) {
		args = args[1:]
	}
	return args
}

// explainFlag adds the fix to an error in a command's flags.
func explainFlag(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		flag := "--" + unknown.GetSpecifiedName()
		if unknown.GetSpecifiedShortnames() != "" {
			flag = flag[1:]
		}
		if instead := rtkReplacement(command.Name() + " " + flag); instead != "" {
			return fmt.Errorf("%s is RTK's flag: %s", flag, instead)
		}
	}
	badNumber := errors.Is(err, strconv.ErrSyntax) || errors.Is(err, strconv.ErrRange)
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && badNumber {
		if flag := invalid.GetFlag(); strings.Contains(flag.Value.Type(), "int") {
			return fmt.Errorf("--%s needs a whole number of 0 or more, not %q", flag.Name, invalid.GetValue())
		}
	}
	return err
}

// suggestCommand follows "command not found" with the command of wtk's that may have been meant.
func (a *app) suggestCommand(word string) {
	if instead := rtkReplacement(word); instead != "" {
		fmt.Fprintf(os.Stderr, "%s is RTK's command: %s\n", word, instead)
		return
	}
	root := a.root(nil)
	root.SuggestionsMinimumDistance = 2
	for _, name := range root.SuggestionsFor(word) {
		if len(word) > 3 && name[0] == word[0] {
			fmt.Fprintf(os.Stderr, "Did you mean `%s %s`?\n", config.ProgramName(), name)
			return
		}
	}
}

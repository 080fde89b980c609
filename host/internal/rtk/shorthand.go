package rtk

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// MayBeShorthand reports whether argv is a short form in some folder. It looks at no
// file, since a shell line may change its folder before the command runs, and it
// allows for words that the shell has yet to expand.
func MayBeShorthand(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	args := argv[1:]
	open := slices.ContainsFunc(args, func(arg string) bool { return strings.ContainsAny(arg, "$`{*?[") })
	switch argv[0] {
	case "find":
		operands, _ := parseFind(args)
		return len(operands) == 2 || len(operands) > 0 && open
	case "grep":
		g := parseGrep(args)
		return len(g.native) < len(args) || !g.recursive && (len(g.paths) > 0 || open)
	case "kubectl", "oc":
		return len(args) > 0 && (args[0] == "pods" || args[0] == "services" || strings.ContainsAny(args[0], "$`"))
	}
	return argv[0] == "jest" || argv[0] == "vitest"
}

// ExpandShorthand gives the command that argv stands for: itself, unless it is a short form here.
func ExpandShorthand(argv []string) []string {
	if !MayBeShorthand(argv) {
		return argv
	}
	switch argv[0] {
	case "find":
		return expandFind(argv)
	case "grep":
		return expandGrep(argv)
	case "kubectl", "oc":
		if argv[1] != "pods" && argv[1] != "services" || onPath("kubectl-"+argv[1]) { // a kubectl plugin of that name
			return argv
		}
		return slices.Concat(argv[:1], []string{"get"}, argv[1:])
	}
	if onPath(argv[0]) {
		return argv
	}
	return InProject(argv)
}

// InProject gives argv with its program taken from the nearest node_modules that has it, if one does.
func InProject(argv []string) []string {
	if strings.ContainsAny(argv[0], `/\`) {
		return argv
	}
	dir, err := os.Getwd()
	for below := ""; err == nil && dir != below; below, dir = dir, filepath.Dir(dir) {
		if program, err := exec.LookPath(filepath.Join(dir, "node_modules", ".bin", argv[0])); err == nil {
			return append([]string{program}, argv[1:]...)
		}
	}
	return argv
}

// IsLintTarget reports whether the first word after `wtk lint` is for the linter, rather than its name.
func IsLintTarget(word string) bool {
	_, err := os.Stat(word)
	return strings.HasPrefix(word, "-") || isGlob(word) || isDir(word) || err == nil && !onPath(word)
}

// parseFind reads GLOB [DIR] [-t TYPE] [-m N]. The limit is dropped: every path is shown.
func parseFind(args []string) (operands []string, kind string) {
	for kind = "f"; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case len(args) > 1 && (arg == "-t" || arg == "--file-type"):
			kind, args = args[1], args[1:]
		case len(args) > 1 && (arg == "-m" || arg == "--max"):
			args = args[1:]
		case strings.HasPrefix(arg, "-") || arg == "(" || arg == "!":
			return nil, ""
		default:
			operands = append(operands, arg)
		}
	}
	return operands, kind
}

func expandFind(argv []string) []string {
	operands, kind := parseFind(argv[1:])
	glob, dir := operands[0], append(operands, ".")[1]
	isPlainPath := !isGlob(glob) && (len(operands) == 1 || !isDir(dir) || strings.Contains(glob, "/"))
	if len(operands) > 2 || isDir(glob) || isPlainPath {
		return argv // starting points
	}
	if name := strings.TrimPrefix(glob, "**/"); !strings.Contains(name, "/") {
		return []string{"find", dir, "-type", kind, "-name", name}
	}
	pattern := "*/" + strings.ReplaceAll(strings.TrimPrefix(glob, "./"), "**/", "*")
	return []string{"find", dir, "-type", kind, "-path", pattern}
}

func isGlob(word string) bool { return strings.ContainsAny(word, "*?[") }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

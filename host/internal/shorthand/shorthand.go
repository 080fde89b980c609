// Package shorthand spells out the short forms that people type after RTK's
// name, such as `wtk find '*.go' src`. They are the one case in which wtk runs
// something other than what was typed, so no hook may produce one.
package shorthand

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Possible reports whether argv is a short form in some folder. It looks at no
// file, since a shell line may change its folder before the command runs.
func Possible(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	switch args := argv[1:]; argv[0] {
	case "find":
		_, _, ok := parseFind(args)
		return ok
	case "grep":
		g := parseGrep(args)
		return len(g.native) < len(args) || !g.recursive && len(g.paths) > 0
	case "kubectl", "oc":
		return len(args) > 0 && (args[0] == "pods" || args[0] == "services")
	}
	return argv[0] == "jest" || argv[0] == "vitest"
}

// Expand gives the command that argv stands for: itself, unless it is a short form here.
func Expand(argv []string) []string {
	if !Possible(argv) {
		return argv
	}
	switch argv[0] {
	case "find":
		return expandFind(argv)
	case "grep":
		return expandGrep(argv)
	case "kubectl", "oc":
		if onPath("kubectl-" + argv[1]) {
			return argv // a kubectl plugin of that name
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
	dir, err := os.Getwd()
	for below := ""; err == nil && dir != below; below, dir = dir, filepath.Dir(dir) {
		if program, err := exec.LookPath(filepath.Join(dir, "node_modules", ".bin", argv[0])); err == nil {
			return append([]string{program}, argv[1:]...)
		}
	}
	return argv
}

// parseFind reads GLOB [DIR] [-t TYPE] [-m N]. The limit is dropped: every path is shown.
func parseFind(args []string) (operands []string, kind string, ok bool) {
	for kind = "f"; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case len(args) > 1 && (arg == "-t" || arg == "--file-type"):
			kind, args = args[1], args[1:]
		case len(args) > 1 && (arg == "-m" || arg == "--max"):
			args = args[1:]
		case strings.HasPrefix(arg, "-") || arg == "(" || arg == "!":
			return nil, "", false
		default:
			operands = append(operands, arg)
		}
	}
	return operands, kind, len(operands) == 2 || len(operands) == 1 && isGlob(operands[0])
}

func expandFind(argv []string) []string {
	operands, kind, _ := parseFind(argv[1:])
	glob, dir := operands[0], append(operands, ".")[1]
	if isDir(glob) || !isGlob(glob) && (!isDir(dir) || strings.Contains(glob, "/")) {
		return argv // two starting points
	}
	if name := strings.TrimPrefix(glob, "**/"); !strings.Contains(name, "/") {
		return []string{"find", dir, "-type", kind, "-name", name}
	}
	return []string{"find", dir, "-type", kind, "-path", "*/" + strings.ReplaceAll(strings.TrimPrefix(glob, "./"), "**/", "*")}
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

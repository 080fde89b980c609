package rtk

import (
	"slices"
	"strings"
)

type grep struct {
	native    []string // the arguments, less RTK's own flags
	paths     []string
	recursive bool // a flag says what to do with folders
}

// The flags of grep whose value may be the next word.
const shortValueFlags = "ABCDdefm"

var longValueFlags = []string{
	"--regexp", "--file", "--max-count", "--after-context", "--before-context", "--context", "--include", "--exclude",
	"--exclude-dir", "--exclude-from", "--directories", "--devices", "--label", "--binary-files", "--group-separator",
}

// parseGrep drops RTK's --max, --max-len and --context-only, which cut matches.
func parseGrep(args []string) grep {
	var g grep
	hasPattern := false
	for len(args) > 0 {
		arg, size := args[0], 1
		name, _, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			g.paths, size = append(g.paths, args[1:]...), len(args)
		case name == "--max" || name == "--max-len" || arg == "--context-only":
			if !joined && arg != "--context-only" {
				size = min(2, len(args))
			}
			args = args[size:]
			continue
		case strings.HasPrefix(arg, "--"):
			if !joined && slices.Contains(longValueFlags, name) {
				size = min(2, len(args))
			}
			hasPattern = hasPattern || name == "--regexp" || name == "--file"
			g.recursive = g.recursive || strings.HasSuffix(name, "recursive") || name == "--directories"
		case strings.HasPrefix(arg, "-") && arg != "-":
			if at := strings.IndexAny(arg, shortValueFlags); at == len(arg)-1 {
				size = min(2, len(args))
			} else if at >= 0 {
				arg = arg[:at+1]
			}
			hasPattern = hasPattern || strings.ContainsAny(arg, "ef")
			g.recursive = g.recursive || strings.ContainsAny(arg, "rRd")
		default:
			g.paths = append(g.paths, arg)
		}
		g.native, args = append(g.native, args[:size]...), args[size:]
	}
	if !hasPattern && len(g.paths) > 0 {
		g.paths = g.paths[1:]
	}
	return g
}

func expandGrep(argv []string) []string {
	g := parseGrep(argv[1:])
	// With a file among them, the folders most likely came from a glob such as *.
	if !g.recursive && len(g.paths) > 0 && !slices.ContainsFunc(g.paths, func(path string) bool { return !isDir(path) }) {
		return append([]string{"grep", "-rn"}, g.native...)
	}
	return append([]string{"grep"}, g.native...)
}

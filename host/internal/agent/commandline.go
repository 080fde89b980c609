package agent

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A commandLine is the arguments of an agent's client, which may hold permission rules.
type commandLine []string

// clientNamed finds the client that runs this hook, if variable says that one does. Shells may be between them.
func clientNamed(name, variable string) commandLine {
	const maxShells = 2
	if os.Getenv(variable) == "" {
		return nil
	}
	pid := os.Getppid()
	for range maxShells + 1 {
		args, parent := process(pid)
		program := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "--") })
		isClient := func(arg string) bool { return strings.HasPrefix(filepath.Base(arg), name) }
		if slices.ContainsFunc(program[:min(2, len(program))], isClient) {
			return args
		}
		pid = parent
	}
	return nil
}

// values returns every word that follows one of the flags, up to the next flag.
func (c commandLine) values(flags ...string) (values []string, given bool) {
	taking := false
	for _, arg := range c {
		if arg == "--" {
			break
		}
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case slices.Contains(flags, name):
			if given, taking = true, !joined; joined {
				values = append(values, value)
			}
		case strings.HasPrefix(arg, "-"):
			taking = false
		case taking:
			values = append(values, arg)
		}
	}
	return values, given
}

func (c commandLine) all(flags ...string) []string {
	values, _ := c.values(flags...)
	return values
}

func (c commandLine) has(flags ...string) bool {
	_, given := c.values(flags...)
	return given
}

// each returns the values of a flag that takes one at a time.
func (c commandLine) each(flag string) (values []string) {
	for i, arg := range c {
		if value, joined := strings.CutPrefix(arg, flag+"="); joined {
			values = append(values, value)
		} else if arg == flag && i+1 < len(c) {
			values = append(values, c[i+1])
		}
	}
	return values
}

// splitRules splits lists such as "Edit,Bash(git add *) Read" at the commas and spaces outside brackets.
func splitRules(lists []string) (rules []string) {
	for _, list := range lists {
		depth, start := 0, 0
		for i, c := range list + " " {
			switch {
			case c == '(':
				depth++
			case c == ')':
				depth--
			case i == len(list) || depth <= 0 && (c == ',' || c == ' '):
				if i > start {
					rules = append(rules, list[start:i])
				}
				start = i + 1
			}
		}
	}
	return rules
}

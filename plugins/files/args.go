package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A commandLine is a tool's arguments, sorted as getopt does.
type commandLine struct {
	letters  string   // the short flags
	names    []string // the long flags, without dashes and values
	operands []string
}

// parseArgs needs to know the short and long flags that take a value.
func parseArgs(args []string, valueLetters string, valueNames ...string) commandLine {
	var c commandLine
	for i := 1; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			c.operands = append(c.operands, args[i+1:]...)
			return c
		case strings.HasPrefix(arg, "--"):
			name, _, joined := strings.Cut(arg[2:], "=")
			c.names = append(c.names, name)
			if !joined && slices.Contains(valueNames, name) {
				i++
			}
		case len(arg) > 1 && arg[0] == '-':
			if at := strings.IndexAny(arg, valueLetters); at > 0 {
				if at == len(arg)-1 {
					i++
				}
				arg = arg[:at+1]
			}
			c.letters += arg[1:]
		default:
			c.operands = append(c.operands, arg)
		}
	}
	return c
}

// has reports whether any of these short or long flags was given.
func (c commandLine) has(letters string, names ...string) bool {
	return strings.ContainsAny(c.letters, letters) ||
		slices.ContainsFunc(c.names, func(name string) bool { return slices.Contains(names, name) })
}

// isComplaint accepts a tool's own message, such as "ls: cannot access 'x': ...".
func isComplaint(line string) bool { return sdk.Scan(line, "%w: %s") }

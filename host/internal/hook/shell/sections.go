package shell

import (
	"bytes"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Section is a stretch of a line's output, and the commands that may have printed it.
type Section struct {
	Commands []Command // none for the echo between two others
	Output   []byte
}

// Sections cuts a line's output where it echoes a fixed text, as in
// `git status; echo ---; git diff`. It gives nil unless each such echo is sure
// to have run, and the output holds those lines just as often and in that order.
func (p Plan) Sections(output []byte, succeeded bool) []Section {
	printing, known := p.Printing()
	if !known || !p.Plain || p.SkipReason != "" {
		return nil
	}
	var dividers []string
	printers := [][]Command{nil} // before each divider, and after the last
	for _, command := range printing {
		name, text := command.Words[0], strings.Join(command.Words[1:], " ")
		switch {
		case name == "echo" && text == "":
		case name == "echo" && (command.reached == always || command.reached == onSuccess && succeeded):
			dividers, printers = append(dividers, text), append(printers, nil)
		case name != "pwd" && slices.Contains(builtins, name): // it may not have run, or may end the shell
			return nil
		default:
			printers[len(printers)-1] = append(printers[len(printers)-1], command)
		}
	}
	var sections []Section
	start, at, seen := 0, 0, 0
	for line := range bytes.Lines(output) {
		if text := strings.TrimSuffix(string(line), "\n"); slices.Contains(dividers, text) {
			if seen == len(dividers) || text != dividers[seen] {
				return nil
			}
			sections = append(sections, Section{printers[seen], output[start:at]}, Section{nil, line})
			start, seen = at+len(line), seen+1
		}
		at += len(line)
	}
	if seen == 0 || seen < len(dividers) {
		return nil
	}
	return append(sections, Section{printers[seen], output[start:]})
}

// A reach says when a command is sure to have run.
type reach int

const (
	maybe reach = iota
	onSuccess
	always
)

// markReach judges the simple commands at the top of a line. Commands must be sorted.
func (p Plan) markReach(statements []*syntax.Stmt) {
	mark := func(statement *syntax.Stmt, when reach) {
		if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			byOffset := func(c Command, offset int) int { return c.offset - offset }
			if at, found := slices.BinarySearchFunc(p.Commands, int(call.Args[0].Pos().Offset()), byOffset); found {
				p.Commands[at].reached = when
			}
		}
	}
	for i, statement := range statements {
		needed := i == len(statements)-1 // for the line to succeed
		for {
			link, ok := statement.Cmd.(*syntax.BinaryCmd)
			if !ok || isPipe(link) {
				break
			}
			if needed = needed && link.Op == syntax.AndStmt; needed {
				mark(link.Y, onSuccess)
			}
			statement = link.X
		}
		mark(statement, always)
	}
}

// Package doctor tries each part of an installation, and names what is wrong
// and the fix. It repairs nothing.
package doctor

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// A Level says how a finding bears on the user.
type Level string

// The levels. Only a Problem needs a fix.
const (
	OK      Level = "ok"
	Note    Level = "note"
	Problem Level = "problem"
)

// A Finding is the outcome of one check. A problem's text ends with its fix.
type Finding struct {
	Level   Level
	Subject string
	Text    string
}

type exam struct {
	host     hook.Host
	dir      string
	tell     func(Finding)
	problems []string
}

// Examine checks wtk as it would work in dir, tells of each finding as it is made, and counts the problems.
func Examine(host hook.Host, dir string, tell func(Finding)) (problems int) {
	e := &exam{host: host, dir: dir, tell: tell}
	e.program()
	e.settings()
	e.hooks()
	e.folders()
	e.history()
	e.plugins()
	return len(e.problems)
}

func (e *exam) report(level Level, subject, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if level == Problem {
		if slices.Contains(e.problems, text) { // several checks can meet one broken file
			return
		}
		e.problems = append(e.problems, text)
	}
	e.tell(Finding{level, subject, text})
}

// judge reports each fault that is not nil, or else that all is well.
func (e *exam) judge(subject, well string, faults ...error) {
	faults = slices.DeleteFunc(faults, func(err error) bool { return err == nil })
	for _, fault := range faults {
		e.report(Problem, subject, "%v", fault)
	}
	if len(faults) == 0 {
		e.report(OK, subject, "%s", well)
	}
}

func (e *exam) program() {
	name, folder := config.ProgramName(), filepath.Dir(config.ProgramPath())
	switch found, err := exec.LookPath(name); {
	case config.ProgramOnPath(name):
		e.report(OK, "PATH", "%s is %s", name, found)
	case err == nil:
		e.report(Problem, "PATH", "%s on PATH is %s, which is not this binary; remove it, or put %s first", name, found, folder)
	default:
		e.report(Problem, "PATH", "%s is not on PATH, so the model cannot run `%[1]s recall`; add %s to PATH", name, folder)
	}
}

func (e *exam) settings() {
	switch off := config.Off(); {
	case off == "":
	case config.DisabledBy() != "":
		e.report(Problem, "Switch", "nothing is condensed: %s; unset it", off)
	default:
		e.report(Problem, "Switch", "nothing is condensed: %s", off)
	}
	fault := e.host.Config.Fault
	if fault != nil {
		fault = fmt.Errorf("%w\ndefaults stand in until you correct that; `wtk config` shows what is in force", fault)
	}
	e.judge("Config", "no fault", fault)
	if e.host.Config.Recall.Mode == "never" {
		e.report(Note, "Config", "recall is off, so no line is ever hidden")
	}
}

package agent

import (
	"strings"

	"github.com/wtk-project/wtk/host/internal/hook"
)

// Call makes the call of a line that the agent would run in dir, under its rules if it has any.
func (a Agent) Call(line, dir string) hook.Call {
	if a.Rules == nil {
		return hook.Call{Agent: Reader(a.Name), Line: line, Dir: dir}
	}
	return callWith(a.Rules, a.Name, line, dir)
}

// callWith makes a call whose rules are read only if they are needed.
func callWith(rules func(dir string) hook.Rules, agent, line, dir string) hook.Call {
	return hook.Call{Agent: Reader(agent), Line: line, Dir: dir, Rules: func() hook.Rules { return rules(dir) }}
}

// callUnder makes a call whose rules have been read.
func callUnder(rules hook.Rules, agent, line, dir string) hook.Call {
	return callWith(func(string) hook.Rules { return rules }, agent, line, dir)
}

// refusal tells the model why a command behind wtk is refused, where a hook cannot ask the user instead.
func refusal(d hook.Decision) string {
	if d.Verdict == hook.Asked {
		return "wtk: " + d.Reason + "; run that command without wtk"
	}
	return "wtk: " + d.Reason
}

// prefixPattern matches the commands that start with these words, and any command if there are none.
func prefixPattern(words string) hook.Pattern {
	if words = strings.TrimSpace(words); words == "" || words == "*" {
		return "*"
	}
	return hook.Pattern(words + " *")
}

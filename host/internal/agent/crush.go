package agent

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// crush has a hook only before a run, so it is served by a prefix.
func crush() Agent {
	return Agent{
		Name: "crush", Title: "Crush", Rules: crushRules,
		variable: "CRUSH", limits: limitOf(30_000), userAgent: "charm-crush",
		programs: []string{"crush"}, home: crushHome(),
		targets: crushTargets, sample: claudeSample("PreToolUse", "bash"), answer: crushAnswer,
	}
}

func crushHome() string { return cmp.Or(os.Getenv("CRUSH_GLOBAL_CONFIG"), userConfigFolder("crush")) }

func crushTargets(s Setup) []settings.Target {
	dir := s.folder(crushHome())
	entry := settings.Entry{
		At:    []string{"hooks", "PreToolUse"},
		Value: map[string]string{"name": "wtk", "matcher": "^bash$", "command": s.hookCommand("crush")},
	}
	return []settings.Target{
		{Path: filepath.Join(dir, "crush.json"), Edit: settings.Hooks{Strict: true, Entries: []settings.Entry{entry}}},
		s.noteBlock(filepath.Join(dir, "CRUSH.md")),
	}
}

// Crush's shell refuses these programs and these forms, and cannot see them behind a prefix.
var (
	crushBannedPrograms = strings.Fields(`alias apk apt apt-cache apt-get aria2c at axel batch chkconfig chrome
		crontab curl curlie dnf doas dpkg emerge fdisk firefox firewall-cmd home-manager http-prompt httpie ifconfig
		ip iptables links lynx makepkg mkfs mount nc netstat opkg pacman parted paru pfctl pkg pkg_add pkg_delete
		portage route rpm safari scp service ssh su sudo systemctl telnet ufw umount w3m wget xh yay yum zypper`)
	crushBannedForms = []hook.Pattern{
		"brew install *", "cargo install *", "gem install *", "go install *", "yarn global add *",
		hook.RegexpPattern(`^(npm .*install|pnpm .*add)\b.* (-g|--global)\b|^p?npm (-g|--global) (install|add)\b`),
		hook.RegexpPattern(`^pip3? .*install\b.* --user\b`), hook.RegexpPattern(`^go test\b.* -exec\b`),
	}
)

// crushUnprompted are the commands that Crush runs without asking, though wtk does not take them all for read-only.
var crushUnprompted = []string{
	"git branch", "git remote", "git tag", "git ls-remote", "env", "nice", "nohup", "time", "timeout",
}

func crushRules(dir string) hook.Rules {
	flags := clientNamed("crush", "CRUSH")
	rules := hook.Rules{
		Deny:      slices.Concat(prefixPatterns(crushBannedPrograms), crushBannedForms),
		NeverWrap: []hook.Pattern{"jq *"}, // it is built into Crush's shell

		CannotApprove: true, SkipsPrompts: flags.has("-y", "--yolo"),
	}
	var file struct {
		Permissions struct {
			AllowedTools []string `json:"allowed_tools"`
		}
	}
	for _, folder := range []string{crushHome(), dir} {
		rules.Fault = errors.Join(rules.Fault, settings.Decode(filepath.Join(folder, "crush.json"), &file))
		allowed := file.Permissions.AllowedTools
		if slices.Contains(allowed, "bash") || slices.Contains(allowed, "bash:execute") {
			rules.SkipsPrompts = true
		}
	}
	if !rules.SkipsPrompts {
		rules.NeverWrap = append(rules.NeverWrap, prefixPatterns(crushUnprompted)...)
	}
	return rules
}

func crushAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if event.text("tool_name") != "bash" || input.flag("run_in_background") {
		return nil
	}
	rules := crushRules(event.text("cwd"))
	h.Paired = !rules.SkipsPrompts // Crush runs the read-only commands that it knows without asking
	dir := absolute(event.text("cwd"), input.text("working_dir"))
	switch d := h.Before(callUnder(rules, "crush", input.text("command"), dir)); {
	case d.Enforce:
		return map[string]any{"decision": "deny", "reason": refusal(d)}
	case d.Line != "":
		return map[string]any{"updated_input": map[string]string{"command": d.Line}}
	}
	return nil
}

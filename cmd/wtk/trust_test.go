package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

const deployRule = "schema_version = 1\n[filters.deploy]\nmatch_command = '^deploy'\nstrip_lines_matching = ['^noise']\n"

// committedRule is a user whose project is a repository with deployRule in each of the folders.
func committedRule(t *testing.T, folders ...string) *wtktest.User {
	u := wtktest.NewUser(t)
	for _, folder := range folders {
		u.Write(filepath.Join(folder, ".wtk/filters.toml"), deployRule)
	}
	u.Bash("git init -q -b main && git add . && git commit -qm one").Want(t, 0)
	return u
}

func wantTrusted(u *wtktest.User, want bool, dirs ...string) {
	u.T.Helper()
	for _, dir := range dirs {
		if result := u.Bash("cd " + dir + " && wtk which deploy"); strings.Contains(result.Output, "rule deploy") != want {
			u.T.Errorf("in %s, which says: %s", dir, result.Output)
		}
	}
}

func TestTrustHoldsInEveryWorktree(t *testing.T) {
	t.Parallel()
	u := committedRule(t, ".", "app", "vendor/lib")
	u.Bash(`git worktree add -q .claude/worktrees/side && git worktree add -q ~/far && git worktree add -q ~/relative &&
		echo 'gitdir: ../../project/.git/worktrees/relative' >~/relative/.git &&
		echo ../../../../home/relative/.git >.git/worktrees/relative/gitdir &&
		ln -s far ~/link && wtk trust -y && cd ~/far/app && wtk trust -y`).Want(t, 0)
	wantTrusted(u, true, ".claude/worktrees/side", "~/far", "~/link", "~/relative", "app", "~/relative/app")
	wantTrusted(u, false, "vendor/lib", "~/far/vendor/lib")

	// Other bytes are not trusted, and trusting them in a worktree outlasts that worktree.
	u.Bash("cd ~/far && echo '# new' >>.wtk/filters.toml && wtk which deploy").Want(t, 1, "changed since")
	u.Bash("cd ~/far && wtk trust -y && git commit -qam two").Want(t, 0)
	u.Bash("git merge -q far && git worktree remove ~/far").Want(t, 0)
	wantTrusted(u, true, ".", "~/relative")

	u.Bash("cd ~/relative && wtk untrust").Want(t, 0, "No longer trusting")
	wantTrusted(u, false, ".", "~/relative", ".claude/worktrees/side")
	wantTrusted(u, true, "app")
}

func TestTrustHoldsInTheWorktreesOfOtherLayouts(t *testing.T) {
	t.Parallel()
	u := committedRule(t, ".")
	u.Bash(`set -e; source=$PWD; cd; alias=(-c protocol.file.allow=always)
		git clone -q --bare $source bare.git; git -C bare.git worktree add -q ~/bare-1; git -C bare.git worktree add -q ~/bare-2
		git clone -q --separate-git-dir ~/kept.git $source apart; git -C apart worktree add -q ~/apart-2
		git init -q super; git -C super "${alias[@]}" submodule -q add $source sub; git -C super commit -qm one
		git -C super worktree add -q ~/super-2; git -C super-2 "${alias[@]}" submodule -q update --init
		for dir in bare-1 apart super/sub; do (cd $dir; wtk trust -y); done`).Want(t, 0)
	wantTrusted(u, true, "~/bare-2", "~/apart-2", "~/super-2/sub")
	wantTrusted(u, false, ".")
}

func TestAFolderThatOnlyClaimsToBeAWorktreeIsNotTrusted(t *testing.T) {
	t.Parallel()
	u := committedRule(t, ".")
	u.Bash(`set -e; wtk trust -y; git worktree add -q ~/real; trusted=$PWD; cd
		for dir in names-main names-worktree link common lists-main own-entry; do mkdir $dir; cp -R $trusted/.wtk $dir; done
		git clone -q $trusted clone; cp -R real copy
		echo "gitdir: $trusted/.git" >names-main/.git
		cp real/.git names-worktree/.git
		ln -s $trusted/.git link/.git
		mkdir common/.git; echo $trusted/.git >common/.git/commondir
		mkdir -p lists-main/.git/worktrees/x; echo $trusted/.git >lists-main/.git/worktrees/x/gitdir
		mkdir -p own-entry/worktrees/x; echo 'gitdir: worktrees/x' >own-entry/.git
		echo $PWD/own-entry/.git >own-entry/worktrees/x/gitdir; echo $trusted/.git >own-entry/worktrees/x/commondir`).Want(t, 0)
	wantTrusted(u, true, "~/real")
	wantTrusted(u, false, "~/clone", "~/copy", "~/names-main", "~/names-worktree", "~/link", "~/common", "~/lists-main", "~/own-entry")
}

func TestTrustShowsWhatChanged(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Write(".wtk/filters.toml", deployRule)
	u.Write(".wtk/pipeline.toml", "# stays\n")
	u.Write(".rtk/pipeline.toml", "# goes\n")
	u.Wtk("trust", "-y").Want(t, 0)
	u.Write(".wtk/filters.toml", strings.Replace(deployRule, "noise", "ERROR", 1))
	u.Write(".wtk/pipelines/new.toml", "# comes\n")
	wtktest.Check(t, os.Remove(filepath.Join(u.Project, ".rtk/pipeline.toml")))
	shown := u.Wtk("trust").Want(t, 1, "\n-strip_lines_matching = ['^noise']\n+strip_lines_matching = ['^ERROR']\n",
		".rtk/pipeline.toml (removed)", ".wtk/pipelines/new.toml (added) <==\n# comes")
	if strings.Contains(shown.Output, "# stays") {
		t.Errorf("a file that has not changed is shown:\n%s", shown.Output)
	}
	u.Bash("rm ~/.local/share/wtk/trust/*.texts && wtk trust").Want(t, 1, "shown whole", "match_command")
}

func TestLapsedTrustIsToldOnceAndCounted(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Write(".wtk/filters.toml", deployRule)
	before := func(agent, line string) (reply struct {
		SystemMessage      string
		HookSpecificOutput struct{ UpdatedInput struct{ Command string } }
	}) {
		event := map[string]any{
			"hook_event_name": "PreToolUse", "cwd": u.Project, "tool_name": "Bash", "tool_input": map[string]any{"command": line},
		}
		if agent == "gemini" {
			event["hook_event_name"], event["tool_name"] = "BeforeTool", "run_shell_command"
		}
		_ = json.Unmarshal([]byte(hookReply(u, agent, event)), &reply) // no reply is no message
		return reply
	}
	wantTold := func(agent string, want bool) {
		t.Helper()
		if message := before(agent, "deploy").SystemMessage; strings.Contains(message, "`wtk trust`") != want {
			t.Errorf("%s is told %q", agent, message)
		}
	}
	wantTold("claude", false) // it was never trusted
	u.Wtk("trust", "-y").Want(t, 0)
	wantTold("claude", false)

	for _, agent := range []string{"claude", "codex", "gemini"} {
		u.Write(".wtk/filters.toml", deployRule+"# pulled while using "+agent)
		u.Wtk("rewrite", "deploy").Want(t, 1) // no user reads this, so the message is not used up
		wantTold(agent, true)
		wantTold(agent, false)
	}
	u.Wtk("gain", "--failures", "--format", "json").Want(t, 0, "trust lapsed", `"count": 6`)

	u.Write(".wtk/filters.toml", deployRule+"# pulled again")
	if reply := before("claude", "go test"); reply.SystemMessage == "" || reply.HookSpecificOutput.UpdatedInput.Command == "" {
		t.Errorf("the message and the rewrite must both arrive: %+v", reply)
	}
	u.Wtk("trust", "-y").Want(t, 0)
	wantTold("claude", false)
}

func TestTrustOfVersion1HoldsInWorktreesToo(t *testing.T) {
	t.Parallel()
	const samples = "testdata/formats/"
	u := wtktest.NewUser(t)
	u.Write(".wtk/plugins.lock", contentOf(t, samples+"lock-v1/plugins.lock"))
	u.Bash("git init -q && git add . && git commit -qm one && git worktree add -q ~/side && wtk trust -y").Want(t, 0)
	records, _ := filepath.Glob(filepath.Join(dataDir(u), "trust", "*.json"))
	u.Write(records[0], strings.Replace(contentOf(t, samples+"trust-v1/record.json"), "/tmp/wtk-sample/app", u.Project, 1))
	u.Bash("cd ~/side && wtk plugin list").Want(t, 0, "run `wtk plugin sync`") // only a trusted lock file is read
}

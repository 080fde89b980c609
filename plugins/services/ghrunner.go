package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/gitnoise"
	"github.com/wtk-project/wtk/plugins/internal/meter"
	"github.com/wtk-project/wtk/sdk"
)

const runnerSetup = "runner setup"

// A runner condenses what GitHub's runner and actions/checkout print around the commands of a job.
type runner struct {
	job   string
	shell string   // the last that was shown in this job
	env   []string // the variables of the step before
}

// condense edits the lines of one step, which have lost their prefixes.
func (r *runner) condense(lines sdk.Span, job string) {
	if job != r.job {
		*r = runner{job: job}
	}
	for i := 0; i < len(lines.Text); {
		i += r.entry(lines.From(i))
	}
}

// entry edits what starts lines, and returns the number of lines that it took.
func (r *runner) entry(lines sdk.Span) int {
	line := lines.Text[0]
	if title, isGroup := strings.CutPrefix(line, "##[group]"); isGroup {
		return r.group(title, lines)
	}
	if n := gitnoise.DropAdvice(lines); n > 0 {
		return n
	}
	switch {
	case line == "##[endgroup]", gitnoise.IsProgress(line), layerProgress(line):
		lines.At(0).Drop()
	case isCacheProgress(line) && isCacheProgress(lines.Peek(1)):
		lines.At(0).Drop()
	case isRunnerRoutine(line) && !reportsError(lines.Peek(1)):
		lines.At(0).Hide(runnerSetup)
		if strings.HasSuffix(line, " version") && sdk.Scan(lines.Peek(1), "git version %w") {
			lines.At(1).Hide(runnerSetup)
		}
	default:
		meter.DropOverwritten(lines.At(0))
	}
	return 1
}

func reportsError(line string) bool {
	return sdk.HasPrefix(line, "##[error]", "##[warning]", "fatal: ", "error: ")
}

func isCacheProgress(line string) bool { return sdk.Scan(line, "Received %d of %d (%f%%), %f MBs/sec") }

func (r *runner) group(title string, lines sdk.Span) int {
	switch title {
	case "Runner Image Provisioner", "Virtual Environment Provisioner":
		lines.At(0).Hide(runnerSetup)
		n := 1
		for ; isProvisionerDetail(lines.Peek(n)); n++ {
			lines.At(n).Hide(runnerSetup)
		}
		return n
	case "Operating System", "Runner Image", "Virtual Environment", "GITHUB_TOKEN Permissions":
		return joinGroup(title, lines)
	case "Getting Git version info", "Initializing the repository", "Disabling automatic garbage collection",
		"Setting up auth", "Removing auth", "Determining the checkout info", "Determining repository object format",
		"Fetching the repository", "Checking out the ref":
		lines.At(0).Hide(runnerSetup)
		return 1
	}
	lines.At(0).Rewrite(title, "group")
	if command, isStep := strings.CutPrefix(title, "Run "); isStep {
		return r.stepHeader(command, lines)
	}
	return 1
}

func isProvisionerDetail(line string) bool {
	return line == "Hosted Compute Agent" || sdk.Scan(line, "%d.%d.%w") || sdk.Scan(line, "Version: %w") ||
		sdk.Scan(line, "Commit: %x") || sdk.Scan(line, "Build Date: %w") || sdk.Scan(line, "Worker ID: {%w}") ||
		sdk.Scan(line, "Azure Region: %w")
}

// joinGroup puts a group of short facts, such as the system's name and version, on one line.
func joinGroup(title string, lines sdk.Span) int {
	n := 1
	for sdk.Scan(lines.Peek(n), "%w: %w") || sdk.Scan(lines.Peek(n), "%w") && lines.Text[n] != "##[endgroup]" {
		n++
	}
	lines.Slice(0, n).Rewrite(strings.TrimSpace(title+": "+strings.Join(lines.Text[1:n], ", ")), "group")
	return n
}

// stepHeader edits the group in which the runner echoes a step's script, inputs, shell and variables.
func (r *runner) stepHeader(command string, lines sdk.Span) int {
	n := 1
	if lines.Peek(n) == command {
		lines.At(n).Merge()
	}
	for ; n < len(lines.Text) && !strings.HasPrefix(lines.Text[n], "##["); n++ {
		switch line := lines.Text[n]; {
		case line == "with:" && strings.HasPrefix(command, "actions/checkout@"):
			settings(lines.From(n)).HideIf(runnerSetup, func(input string) bool {
				return slices.Contains(checkoutDefaults, input[sdk.Indent(input):])
			})
		case line == "env:":
			r.hideRepeatedEnv(lines.At(n), settings(lines.From(n)))
		case line == r.shell:
			lines.At(n).Hide(runnerSetup)
		case strings.HasPrefix(line, "shell: ") && strings.Contains(line, "{0}"):
			r.shell = line
		}
	}
	return n
}

// settings returns the indented lines under the first of lines.
func settings(lines sdk.Span) sdk.Span {
	n := 1
	for strings.HasPrefix(lines.Peek(n), "  ") {
		n++
	}
	return lines.Slice(1, n)
}

var checkoutDefaults = []string{
	"token: ***", "ssh-strict: true", "ssh-user: git", "persist-credentials: true", "clean: true", "lfs: false",
	"sparse-checkout-cone-mode: true", "fetch-tags: false", "show-progress: true", "submodules: false",
	"set-safe-directory: true", "allow-unsafe-pr-checkout: false",
}

// hideRepeatedEnv shows only the variables that a step adds, if it has all those of the step before.
func (r *runner) hideRepeatedEnv(heading, variables sdk.Span) {
	const most = 200 // bounds the comparisons
	before := r.env
	r.env = variables.Text
	isMissing := func(variable string) bool { return !slices.Contains(variables.Text, variable) }
	if len(before) == 0 || len(variables.Text) > most || slices.ContainsFunc(before, isMissing) {
		return
	}
	variables.HideIf("repeated variables", func(variable string) bool { return slices.Contains(before, variable) })
	if len(variables.Text) == len(before) {
		heading.Rewrite("env: as above")
	} else {
		heading.Rewrite("env: as above, and")
	}
}

// isRunnerRoutine recognises what the runner, actions/checkout and actions/cache print in every job.
func isRunnerRoutine(line string) bool {
	if command, ok := strings.CutPrefix(line, "[command]"); ok {
		return isRoutineCommand(command)
	}
	switch line {
	case "Prepare workflow directory", "Prepare all required actions", "Getting action download info",
		"Post job cleanup.", "Cleaning up orphan processes", "Waiting for a runner to pick up this job...",
		"Job is waiting for a hosted runner to come online.", "Removing SSH command configuration",
		"Removing HTTP extra header", "Removing includeIf entries pointing to credentials config files",
		"Adding repository directory to the temporary git global config as a safe directory":
		return true
	}
	return sdk.HasPrefix(line, "Download action repository '", "Complete job name: ", "Included Software: https://",
		"Image Release: https://", "Temporarily overriding HOME='", "Job is about to start running on the ",
		"Syncing repository: ", "Current runner version: '", "Download immutable action package '") ||
		sdk.Scan(line, "Deleting the contents of '%s'") || sdk.Scan(line, "Copying '%s.gitconfig' to '%s_temp%s'") ||
		sdk.Scan(line, "Initialized empty Git repository in %s/runner/work/%s") ||
		sdk.Scan(line, "Removing credentials config '%s'") || sdk.Scan(line, "%w_temp/git-credentials-%w.config") ||
		sdk.Scan(line, "includeif.gitdir:%w.path") || sdk.Scan(line, "http.https://%w.extraheader")
}

func isRoutineCommand(command string) bool {
	for _, git := range []string{"/git ", `\git.exe" `} {
		if _, args, found := strings.Cut(command, git); found {
			return sdk.HasPrefix(args, "version", "config ", "init ", "submodule foreach ", "sparse-checkout disable",
				"remote add origin ", "-c protocol.version=2 fetch ", "checkout --progress --force ")
		}
	}
	return sdk.Contains(command, "/tar ", "/gtar ", `\tar.exe" `) && strings.Contains(command, "_temp")
}

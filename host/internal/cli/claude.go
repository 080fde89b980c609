package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/proxy"
	"github.com/wtk-project/wtk/host/internal/run"
)

func (a *app) claudeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "claude [ARG...]",
		Short: "Run Claude Code through the LLM proxy",
		Long: `Start the proxy if it is not running, and run Claude Code pointed at it. Every
argument is Claude Code's. Your own ANTHROPIC_BASE_URL becomes the upstream.`,
		Example:            "  wtk claude\n  wtk claude --resume",
		DisableFlagParsing: true,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			// A pause does not count: a resumed conversation needs its results as they were sent.
			if config.DisabledBy() == "" {
				if args, err = a.pointClaudeAtProxy(args); err != nil {
					return err
				}
			}
			return exitStatus(run.Plain(append([]string{"claude"}, args...)))
		},
	}
}

// pointClaudeAtProxy sets the client's environment, and gives its arguments.
func (a *app) pointClaudeAtProxy(args []string) ([]string, error) {
	const variable = "ANTHROPIC_BASE_URL"
	if _, err := exec.LookPath("claude"); err != nil {
		return nil, cmp.Or(a.needEngine(), errors.New("`claude` is not on PATH; install Claude Code first"))
	}
	dir, _ := os.Getwd()
	configured, file, personal := agent.ClaudeBaseURL(dir)
	// Only --settings outranks a file, and it counts once. A project's URL waits on the client's trust in it.
	if file != "" && (!personal || slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--setting") })) {
		fmt.Fprintf(os.Stderr, "%s: running without the proxy, since %s sets %s; set it in the environment instead\n", config.ProgramName(), file, variable)
		return args, nil
	}
	status, err := a.runningProxy()
	if err != nil {
		return nil, err
	}
	base, err := proxy.BaseURL(status.Settings.Port, cmp.Or(configured, os.Getenv(variable)), dir)
	if err != nil {
		return nil, err
	}
	if personal {
		settings, _ := json.Marshal(map[string]any{"env": map[string]string{variable: base}})
		args = append([]string{"--settings", string(settings)}, args...)
	}
	return args, errors.Join(os.Setenv(variable, base), exemptLoopback())
}

// exemptLoopback keeps the client from sending its plain HTTP, key and all, to a network's proxy.
func exemptLoopback() error {
	either := func(name string) string { return cmp.Or(os.Getenv(strings.ToLower(name)), os.Getenv(name)) }
	exempt := either("NO_PROXY")
	if either("HTTP_PROXY")+either("HTTPS_PROXY")+either("ALL_PROXY") == "" || exempt == "*" {
		return nil
	}
	exempt = strings.TrimPrefix(exempt+",127.0.0.1", ",")
	return errors.Join(os.Setenv("NO_PROXY", exempt), os.Setenv("no_proxy", exempt))
}

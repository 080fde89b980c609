package cli

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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
		RunE: func(_ *cobra.Command, args []string) error {
			// A pause does not count: a resumed conversation needs its results as they were sent.
			if !slices.ContainsFunc(config.DisableVariables, func(name string) bool { return os.Getenv(name) == "1" }) {
				if err := a.pointClaudeAtProxy(); err != nil {
					return err
				}
			}
			return exitStatus(run.Plain(append([]string{"claude"}, args...)))
		},
	}
}

func (a *app) pointClaudeAtProxy() error {
	if _, err := exec.LookPath("claude"); err != nil {
		return cmp.Or(a.needEngine(), errors.New("`claude` is not on PATH; install Claude Code first"))
	}
	status, err := a.runningProxy()
	if err != nil {
		return err
	}
	dir, _ := os.Getwd()
	base, err := proxy.BaseURL(status.Settings.Port, os.Getenv("ANTHROPIC_BASE_URL"), dir)
	if err != nil {
		return err
	}
	return errors.Join(os.Setenv("ANTHROPIC_BASE_URL", base), exemptLoopback())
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

package install

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/wtk-project/wtk/host/internal/config"
)

const (
	bundler    = "./cmd/internal/bundler"
	buildLimit = 10 * time.Minute
)

// release gives the module version that this binary was installed from, or nil
// if it was built in a checkout.
func release() *debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return &info.Main
	}
	return nil
}

// identity differs between binaries whose plugins may differ.
func identity() string {
	if module := release(); module != nil {
		return config.PathKey(module.Sum)
	}
	return config.PathKey(config.ProgramStamp())
}

// checkout gives the folder that this binary was built in, or "". The working
// directory is never tried, since any project could pose as wtk's source.
func checkout() string {
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(file), "..", "..", "..", "..")
	if _, err := os.Stat(filepath.Join(root, bundler)); err != nil || !filepath.IsAbs(root) {
		return ""
	}
	return root
}

func checkSource() error {
	if release() == nil && checkout() == "" {
		return errors.New("this binary's source has moved, or -trimpath hid it; run `make install` in a checkout")
	}
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("compiling them needs Go, which is not on PATH; add it, or install wtk from an archive")
	}
	return nil
}

// compile runs the source's own bundler, which leaves its result in stage/bundles.
func compile(names []string, stage string) error {
	ctx, cancel := context.WithTimeout(context.Background(), buildLimit)
	defer cancel()
	fmt.Fprintf(os.Stderr, "%s: this binary has no filters yet; compiling them from its source, once:",
		config.ProgramName())
	defer fmt.Fprintln(os.Stderr)
	root, err := moduleSource(ctx, stage)
	if err != nil {
		return err
	}
	args := []string{"run", bundler, "-progress", "-work", filepath.Join(stage, "modules"), "-out",
		filepath.Join(stage, "bundles")}
	return runGo(ctx, root, os.Stderr, append(args, names...)...)
}

// moduleSource gives the top of the module's source. A release's is in the module
// cache, and is fetched again only if that has been cleaned.
func moduleSource(ctx context.Context, scratch string) (string, error) {
	module := release()
	if module == nil {
		return checkout(), nil
	}
	// With a go.mod of its own, no module above the folder has a say.
	if err := os.WriteFile(filepath.Join(scratch, "go.mod"), []byte("module scratch\n"), 0o600); err != nil {
		return "", err
	}
	var reply bytes.Buffer
	var found struct{ Dir, Sum, Error string }
	err := runGo(ctx, scratch, &reply, "mod", "download", "-json", module.Path+"@"+module.Version)
	if err := errors.Join(err, json.Unmarshal(reply.Bytes(), &found)); err != nil {
		return "", fmt.Errorf("%s\n%w", found.Error, err)
	}
	if found.Sum != module.Sum {
		return "", fmt.Errorf("%s is not the source of this binary: its checksum is %s, not %s",
			found.Dir, found.Sum, module.Sum)
	}
	return found.Dir, nil
}

// runGo runs the go command, free of settings meant for the user's own project.
func runGo(ctx context.Context, dir string, stdout io.Writer, args ...string) error {
	var diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = dir, stdout, &diagnostics, time.Second
	command.Env = append(command.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false",
		"CGO_ENABLED=0", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if module := release(); module != nil {
		command.Env = append(command.Env, "GONOSUMDB="+module.Path) // it is checked against the binary's own checksum
	}
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, errors.Join(err, ctx.Err()), &diagnostics)
	}
	return nil
}

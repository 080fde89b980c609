package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/run"
	"github.com/wtk-project/wtk/host/internal/sandbox"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// A viewer shows files through the filter that a generic command is named after.
type viewer struct{ *condense.Job }

// withViewer calls use with a viewer, and records what it did.
func (a *app) withViewer(name string, options map[string]string, use func(viewer) error) error {
	filter, err := a.catalog("").Filter(name)
	if err != nil {
		return err
	}
	condenser := a.condenser()
	defer condenser.Close()
	job := condenser.Begin(spool.Pipe, catalog.Route{Tool: name, Filter: filter})
	job.Options = options
	err = use(viewer{job})
	job.Finish(err != nil)
	return err
}

// viewFile shows one file through the named filter.
func (a *app) viewFile(name, path string, options map[string]string) error {
	return a.withViewer(name, options, func(v viewer) error { return v.showFile(path) })
}

func (v viewer) showFile(path string) error {
	return withFile(path, func(file *os.File) error { return v.show(path, file) })
}

// show prints the marker on stderr, so that the text can be piped.
func (v viewer) show(path string, source io.Reader) error {
	body, err := io.ReadAll(io.LimitReader(source, sandbox.MaxInput+1))
	if err != nil {
		return err
	}
	if len(body) > sandbox.MaxInput {
		return fmt.Errorf("it is over the limit of %d MiB; take a part of it with head, tail or jq", sandbox.MaxInput>>20)
	}
	v.Route.Args = []string{v.Route.Tool, path}
	text, marker, err := v.View(body)
	if err != nil {
		return err
	}
	if _, err = os.Stdout.Write(text); len(marker) > 0 && len(text) > 0 && text[len(text)-1] != '\n' {
		fmt.Fprintln(os.Stderr)
	}
	fmt.Fprint(os.Stderr, string(marker))
	return err
}

// withFile calls use with the file, or with standard input for "-". Its error names the file.
func withFile(path string, use func(*os.File) error) (err error) {
	defer func() {
		if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == path {
			err = cause.Err
		}
		if _, isStatus := errors.AsType[exitStatus](err); err != nil && !isStatus {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	if path == "-" {
		return use(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return errors.New("it is a folder; name a file")
	}
	return use(file)
}

// condenseFile streams a file of any size through the named filter, with the usual guard.
func (a *app) condenseFile(name, path string) error {
	filter, err := a.catalog("").Filter(name)
	if err != nil {
		return err
	}
	return withFile(path, func(file *os.File) error {
		condenser := a.condenser()
		defer condenser.Close()
		return exitStatus(run.File(file, condenser.Begin(spool.Pipe, catalog.Route{Tool: name, Filter: filter})))
	})
}

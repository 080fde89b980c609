package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// checkGit refuses what git would take for an option or a program to run.
func (s Source) checkGit() error {
	switch {
	case s.Place == "" || strings.HasPrefix(s.Place, "-") || strings.Contains(s.Place, "://-") ||
		strings.Contains(s.Place, "::") && !strings.Contains(s.Place, "["):
		return fmt.Errorf("%q is not the address of a repository; write git+https://HOST/PATH", s.Place)
	case strings.HasPrefix(s.Ref, "-") || strings.HasPrefix(s.Ref, "+") || strings.ContainsAny(s.Ref, " *?[\\^~:"):
		return fmt.Errorf("%q is not a branch, tag or commit; write git+URL#REF", s.Ref)
	case s.Folder != "" && !filepath.IsLocal(s.Folder):
		return fmt.Errorf("%q is not a folder of the repository; write git+URL#REF:FOLDER", s.Folder)
	}
	return nil
}

// clone fetches one commit and reads it as an archive, so that nothing is checked out.
func (f Fetcher) clone(s Source) (files Files, commit string, err error) {
	if err := s.checkGit(); err != nil {
		return nil, "", err
	}
	dir, err := os.MkdirTemp("", "wtk-git")
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	ctx, stop := context.WithTimeoutCause(ctx, downloadTimeLimit,
		fmt.Errorf("git took over the limit of %s; try again", downloadTimeLimit))
	defer stop()
	r := repository{ctx, dir}
	if _, err := r.output("init", "--quiet", "--bare", "--template="); err != nil {
		return nil, "", err
	}
	if err := r.fetch(s, f.Status, cancel); err != nil {
		return nil, "", err
	}
	if commit, err = r.output("rev-parse", "FETCH_HEAD^{commit}"); err != nil {
		return nil, "", err
	}
	files, err = r.read(commit + ":" + strings.TrimPrefix(path.Clean("/"+s.Folder), "/"))
	return files, commit, err
}

type repository struct {
	ctx context.Context
	dir string
}

func (r repository) command(args ...string) *exec.Cmd {
	options := []string{"--git-dir=" + r.dir, "-c", "core.autocrlf=false", "-c", "core.eol=lf"}
	git := exec.CommandContext(r.ctx, "git", append(options, args...)...)
	// Inside a git hook, these would point at the user's own repository.
	git.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
			"GIT_COMMON_DIR"}, name)
	})
	git.Env = append(git.Env, "GIT_ALLOW_PROTOCOL="+cmp.Or(os.Getenv("GIT_ALLOW_PROTOCOL"), "file:git:http:https:ssh"))
	git.Stderr, git.WaitDelay = &bytes.Buffer{}, time.Second
	return git
}

func (r repository) output(args ...string) (string, error) {
	git := r.command(args...)
	out, err := git.Output()
	return strings.TrimSpace(string(out)), r.explain(git, err)
}

func (r repository) explain(git *exec.Cmd, err error) error {
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case r.ctx.Err() != nil:
		return context.Cause(r.ctx)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on PATH; install it, or use a packed archive")
	}
	return fmt.Errorf("git failed: %s", cmp.Or(strings.TrimSpace(fmt.Sprint(git.Stderr)), err.Error()))
}

// fetch watches the repository grow, since git has no limit of size.
func (r repository) fetch(s Source, status func(task, detail string), cancel context.CancelCauseFunc) error {
	done := make(chan error)
	go func() {
		_, err := r.output("fetch", "--quiet", "--depth=1", "--no-tags", "--", s.Place, cmp.Or(s.Ref, "HEAD"))
		done <- err
	}()
	for {
		size := r.size()
		if status("Fetching "+s.Place, fmt.Sprintf("%d KiB", size>>10)); size > MaxPackageSize {
			cancel(fmt.Errorf("the commit is over the limit of %d MiB; publish a packed archive instead",
				MaxPackageSize>>20))
		}
		select {
		case err := <-done:
			return err
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func (r repository) size() (size int64) {
	_ = filepath.Walk(r.dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return nil
	})
	return size
}

func (r repository) read(tree string) (Files, error) {
	git := r.command("archive", "--format=tar", tree)
	stream, err := git.StdoutPipe()
	if err == nil {
		err = git.Start()
	}
	if err != nil {
		return nil, err
	}
	files, err := FromTar(stream)
	_ = stream.Close()
	if failed := r.explain(git, git.Wait()); err == nil {
		err = failed
	}
	return files, err
}

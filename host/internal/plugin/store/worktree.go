package store

import (
	"os"
	"path/filepath"
	"strings"
)

// A location is a folder as git sees it, which is the same in every worktree of a repository.
type location struct {
	Repository string `json:"repository"` // the git folder that the worktrees share
	Folder     string `json:"folder"`     // from the top of a worktree
}

// locations returns where root lies in each checkout around it, the innermost
// first, so that a submodule is also known by its place in the superproject.
//
// Any folder can hold a .git file or link that names any repository. Such a claim
// counts only if the repository lists the folder as a worktree, or if userTrusts it.
func locations(root string, userTrusts bool) []location {
	var all []location
	for below, dir := "", root; dir != below; below, dir = dir, filepath.Dir(dir) {
		if repository, proven := repositoryOf(dir); repository != "" && (proven || userTrusts) {
			folder, _ := filepath.Rel(dir, root) // dir is root or above it
			all = append(all, location{repository, filepath.ToSlash(folder)})
		}
	}
	return all
}

// repositoryOf returns the shared git folder of the checkout whose top is dir, or "".
// proven is false if there is only the checkout's word for it.
func repositoryOf(dir string) (repository string, proven bool) {
	entry := filepath.Join(dir, ".git")
	info, err := os.Lstat(entry)
	switch {
	case err != nil:
		return "", false
	case info.IsDir():
		return entry, true
	}
	gitDir := entry
	if info.Mode().IsRegular() {
		gitDir = pathIn(entry, "gitdir: ")
	}
	if gitDir, err = filepath.EvalSymlinks(gitDir); err != nil {
		return "", false
	}
	if filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return gitDir, false // a submodule, or a repository that is kept elsewhere
	}
	registered := pathIn(filepath.Join(gitDir, "gitdir"), "")
	if top, err := filepath.EvalSymlinks(filepath.Dir(registered)); err != nil || top != dir {
		return "", false
	}
	return filepath.Dir(filepath.Dir(gitDir)), true
}

// pathIn returns the path that one of git's pointer files holds after prefix, or "".
func pathIn(file, prefix string) string {
	text, err := ReadProjectFile(file)
	path, found := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	switch {
	case err != nil || !found || path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}

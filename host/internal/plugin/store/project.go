package store

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/tomlfile"
	"github.com/wtk-project/wtk/registry"
)

// ProjectPluginsDir is the registry directory that a project may commit.
const ProjectPluginsDir = config.ProjectFolder + "/" + config.PluginsFolder

// maxFiles bounds what one project can make the hook read.
const maxFiles = 256

// RulesFiles are a project's filters.toml files, the first one winning.
var RulesFiles = inProjectFolders(registry.RulesFile)

// otherFiles need trust too. A manifest stands for its payload, whose digest it holds.
var otherFiles = slices.Concat(
	[]string{LockFile, ProjectPluginsDir + "/*/*/" + registry.ManifestFile},
	inProjectFolders("pipeline.toml"), inProjectFolders(config.PipelinesFolder+"/*.toml"),
)

// inProjectFolders returns the path of name in wtk's project folder, then in RTK's.
func inProjectFolders(name string) []string {
	return []string{config.ProjectFolder + "/" + name, config.RTKProjectFolder + "/" + name}
}

// A Project is a folder with a .wtk or .rtk folder in it.
type Project struct {
	Root string
	// Files holds what needs trust, by path from Root. Use these bytes: the
	// file may have changed since they were checked.
	Files map[string][]byte
}

// FindProject reads the nearest project at or above dir, where "" is the working
// directory. It gives nil if there is none.
func FindProject(dir string) (*Project, error) {
	root := findProjectRoot(dir)
	if root == "" {
		return nil, nil
	}
	return ReadProject(root)
}

// ProjectRoot gives the folder in which a project's files for dir belong, whether or not it has any.
func ProjectRoot(dir string) (string, error) {
	if root := findUp(dir, func(dir string) bool { return isProject(dir) || isCheckout(dir) }); root != "" {
		return root, nil
	}
	return realPath(dir)
}

// findProjectRoot returns the nearest folder at or above dir that holds .wtk or .rtk, or "".
func findProjectRoot(dir string) string { return findUp(dir, isProject) }

func isProject(dir string) bool {
	return slices.ContainsFunc([]string{config.ProjectFolder, config.RTKProjectFolder}, func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && info.IsDir()
	})
}

// isCheckout reports whether dir is the top of a git checkout. An empty .git folder does not make one.
func isCheckout(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, ".git"))
	if err == nil && info.IsDir() {
		_, err = os.Stat(filepath.Join(dir, ".git", "HEAD"))
	}
	return err == nil
}

func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// findUp returns the nearest folder at or above dir that is wanted, or "".
func findUp(dir string, wanted func(dir string) bool) string {
	dir, err := realPath(dir)
	for below := ""; err == nil && dir != below; below, dir = dir, filepath.Dir(dir) {
		if wanted(dir) {
			return dir
		}
	}
	return ""
}

// ReadProject reads the project at root.
func ReadProject(root string) (*Project, error) {
	p, files := &Project{Root: root, Files: map[string][]byte{}}, os.DirFS(root)
	for _, pattern := range slices.Concat(RulesFiles, otherFiles) {
		names, _ := fs.Glob(files, pattern)
		if len(p.Files)+len(names) > maxFiles {
			return nil, fmt.Errorf("%s has over %d files that need trust; remove old versions from %s",
				root, maxFiles, ProjectPluginsDir)
		}
		for _, name := range names {
			data, err := ReadProjectFile(filepath.Join(root, name))
			if err != nil {
				return nil, err
			}
			p.Files[name] = data
		}
	}
	return p, nil
}

// ReadProjectFile reads a TOML file that may be anything: a link to a device, say, or huge.
func ReadProjectFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file; replace it with one", path)
	case info.Size() > tomlfile.MaxSize:
		return nil, fmt.Errorf("%s is over the limit of %d MiB; shorten it", path, tomlfile.MaxSize>>20)
	}
	return os.ReadFile(path)
}

// Names lists the files, sorted.
func (p *Project) Names() []string { return slices.Sorted(maps.Keys(p.Files)) }

func (p *Project) digests() map[string]string {
	digests := map[string]string{}
	for name, data := range p.Files {
		digests[name] = registry.Digest(data)
	}
	return digests
}

package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/registry"
)

// Build compiles the plugins in the given source folders of the Go module at
// root, and makes out a bundle of them. It leaves in work what the linker
// gave, which makes the next build quick, and each bundled module as NAME.wasm.
func Build(root string, sources []string, work, out string) error {
	if err := Compile(root, sources, work); err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, source := range sources {
		if err := pack(files, filepath.Join(root, source), filepath.Join(work, filepath.Base(source))); err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
	}
	return write(out, files)
}

// Compile leaves the module of each source folder in work.
func Compile(root string, sources []string, work string) error {
	if len(sources) == 0 {
		return nil
	}
	work, err := filepath.Abs(work)
	if err != nil {
		return err
	}
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", work + string(filepath.Separator)}
	for _, source := range sources {
		args = append(args, "./"+filepath.ToSlash(source))
	}
	build := exec.Command("go", args...)
	build.Dir, build.Env = root, append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0",
		"GOWORK=off", "GOFLAGS=-trimpath") // so that nobody's own settings change a digest
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling the plugins: %w\n%s", err, output)
	}
	return nil
}

// pack adds one plugin's manifest, module, licence and cases to files.
func pack(files map[string][]byte, source, modulePath string) error {
	linked, err := os.ReadFile(modulePath)
	if err != nil {
		return err
	}
	module, err := joinData(linked)
	if err != nil {
		return err
	}
	if err := os.WriteFile(modulePath+".wasm", module, 0o644); err != nil {
		return err
	}
	folder := os.DirFS(source)
	plugin, err := registry.Open(folder)
	if err != nil {
		return err
	}
	home := path.Join(plugin.Name, plugin.Version)
	files[path.Join(home, registry.ModuleFile)] = module
	entry := Entry{plugin.Name, plugin.Version, Programs(plugin.Manifest), plugin.FilterNames(), plugin.Capabilities}
	files[indexFile] = append(files[indexFile], entry.line()...)
	return fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		wanted := name == registry.ManifestFile || name == "LICENSE" || strings.HasPrefix(name, cases.Dir+"/")
		if err != nil || file.IsDir() || !wanted {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		if name == registry.ManifestFile {
			data = append(fmt.Appendf(nil, "sha256 = %q\n", registry.Digest(module)), data...)
		}
		files[path.Join(home, name)] = data
		return err
	})
}

// Programs lists the first word of each command pattern in a manifest.
func Programs(manifest *registry.Manifest) []string {
	var patterns []string
	for _, match := range manifest.Matches {
		patterns = append(patterns, match.Commands...)
	}
	for _, launcher := range manifest.Launchers {
		patterns = append(patterns, launcher.Commands...)
	}
	for _, selector := range manifest.Selectors {
		patterns = append(patterns, selector.Commands...)
	}
	for i, pattern := range patterns {
		patterns[i] = strings.Fields(pattern)[0]
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// Sources lists the plugin folders under root that belong to the named bundle:
// Engine is that plugin alone, and Core is all the others.
func Sources(root, name string) ([]string, error) {
	manifests, err := fs.Glob(os.DirFS(root), "plugins/*/"+registry.ManifestFile)
	var sources []string
	for _, manifest := range manifests {
		if source := path.Dir(manifest); (path.Base(source) == Engine) == (name == Engine) {
			sources = append(sources, source)
		}
	}
	return sources, err
}

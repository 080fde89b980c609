package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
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
	packages, err := listPackages(root, sources)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	index := make([]Entry, len(sources))
	for i, source := range sources {
		code, err := encodeSource(root, source, packages)
		if err == nil {
			index[i], err = pack(files, filepath.Join(root, source), filepath.Join(work, filepath.Base(source)), code)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
	}
	if len(index) > 0 {
		files[indexFile] = encode(nil, reflect.ValueOf(index))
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
	build := goCommand(root, sources, "build", "-ldflags=-s -w -buildid=", "-o", work+string(filepath.Separator))
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling the plugins: %w\n%s", err, output)
	}
	return nil
}

// goCommand prepares the go command to work on the source folders as Wasm modules.
func goCommand(root string, sources []string, args ...string) *exec.Cmd {
	for _, source := range sources {
		args = append(args, "./"+filepath.ToSlash(source))
	}
	command := exec.Command("go", args...)
	command.Dir, command.Env = root, append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0",
		"GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false") // so that nobody's own settings change a digest
	return command
}

// pack adds one plugin's manifest, module, source code, licence and cases to files, and returns its entry.
func pack(files map[string][]byte, source, modulePath string, code []byte) (Entry, error) {
	linked, err := os.ReadFile(modulePath)
	if err != nil {
		return Entry{}, err
	}
	module, err := joinData(linked)
	if err != nil {
		return Entry{}, err
	}
	if err := os.WriteFile(modulePath+".wasm", module, 0o644); err != nil {
		return Entry{}, err
	}
	folder := os.DirFS(source)
	plugin, err := registry.Open(folder)
	if err != nil {
		return Entry{}, err
	}
	home := path.Join(plugin.Name, plugin.Version)
	files[path.Join(home, registry.ModuleFile)], files[path.Join(home, sourceFile)] = module, code
	plugin.SHA256 = registry.Digest(module)
	files[path.Join(parsedFolder, plugin.Name)] = encode(nil, reflect.ValueOf(*plugin.Manifest))
	return EntryOf(plugin.Manifest), fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		wanted := name == registry.ManifestFile || name == "LICENSE" || strings.HasPrefix(name, cases.Dir+"/")
		if err != nil || file.IsDir() || !wanted {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		if name == registry.ManifestFile {
			data = append(fmt.Appendf(nil, "sha256 = %q\n", plugin.SHA256), data...)
		}
		files[path.Join(home, name)] = data
		return err
	})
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

package source

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func tarOf(headers ...tar.Header) []byte {
	var out bytes.Buffer
	writer := tar.NewWriter(&out)
	for _, header := range headers {
		_ = writer.WriteHeader(&header) // a header with a size is left without its content
	}
	_ = writer.Close()
	return out.Bytes()
}

func TestArchivesAreReproducibleAndHoldOnlyThePlugin(t *testing.T) {
	var archives [][]byte
	for _, mode := range []fs.FileMode{0o600, 0o755} {
		folder := fstest.MapFS{}
		for _, name := range []string{"plugin.toml", "cases/été 1/stdout", "cases/.DS_Store", ".env", "index.key", "target/filter.wasm"} {
			folder[name] = &fstest.MapFile{Data: []byte("x"), Mode: mode, ModTime: time.Unix(int64(mode), 0)}
		}
		files, err := FromFolder(folder)
		archive, packErr := files.Archive()
		if err = errors.Join(err, packErr); err != nil {
			t.Fatal(err)
		}
		archives = append(archives, archive)
	}
	files, err := FromArchive(archives[0])
	if want := (Files{"plugin.toml": {'x'}, "cases/été 1/stdout": {'x'}}); !bytes.Equal(archives[0], archives[1]) || !reflect.DeepEqual(files, want) {
		t.Errorf("got %q, %v", files, err)
	}
	if _, err := FromArchive(archives[0][:len(archives[0])-4]); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a cut archive gave %v", err)
	}
}

func TestOneTopFolderIsSeenThrough(t *testing.T) {
	files, err := FromTar(bytes.NewReader(tarOf(tar.Header{Name: "./demo/plugin.toml"}, tar.Header{Name: "demo/cases/a/stdout"})))
	if len(files) != 2 || files["plugin.toml"] == nil {
		t.Errorf("got %q, %v", files, err)
	}
}

var refused = []struct {
	cause   string
	headers []tar.Header
}{
	{"outside", []tar.Header{{Name: "../plugin.toml"}}},
	{"outside", []tar.Header{{Name: "cases/../../x"}}},
	{"outside", []tar.Header{{Name: "/plugin.toml"}}},
	{"outside", []tar.Header{{Name: `cases\..\..\x`}}},
	{"link", []tar.Header{{Name: "cases", Typeflag: tar.TypeSymlink, Linkname: ".."}}},
	{"link", []tar.Header{{Name: "filter.wasm", Typeflag: tar.TypeLink, Linkname: "x"}}},
	{"twice", []tar.Header{{Name: "plugin.toml"}, {Name: "./plugin.toml"}}},
	{"128 MiB", []tar.Header{{Name: "filter.wasm", Size: MaxPackageSize + 1}}},
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestUnsafeArchivesAreRefused(t *testing.T) {
	want := func(cause string, stream io.Reader) {
		if _, err := FromTar(stream); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	for _, c := range refused {
		want(c.cause, bytes.NewReader(tarOf(c.headers...)))
	}
	want("128 MiB", io.MultiReader(bytes.NewReader(tarOf(tar.Header{Name: "unwanted", Size: 1 << 32})), zeros{}))
	many := make([]tar.Header, maxFiles+1)
	for i := range many {
		many[i].Name = "cases/" + strconv.Itoa(i)
	}
	want("10,000 files", bytes.NewReader(tarOf(many...)))
}

func FuzzFromTar(f *testing.F) {
	for _, c := range refused {
		f.Add(tarOf(c.headers...))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		files, _ := FromTar(bytes.NewReader(stream))
		for name := range files {
			if strings.HasPrefix(name, "/") || strings.Contains("/"+name+"/", "/../") {
				t.Errorf("%q would leave its folder", name)
			}
		}
	})
}

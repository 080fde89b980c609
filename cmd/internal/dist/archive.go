package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing/fstest"
)

// writeArchive puts a product's files in one folder of a zip for Windows, or else a tar.gz.
func (r release) writeArchive(p product) (string, error) {
	folder := strings.Join([]string{p.program, p.version, p.os, p.arch}, "_")
	tree := fstest.MapFS{}
	for _, f := range p.files {
		data, err := os.ReadFile(f.source)
		if err != nil {
			return "", err
		}
		tree[f.archived] = &fstest.MapFile{Data: data, Mode: f.mode}
	}
	pack, extension := packTar, ".tar.gz"
	if p.os == "windows" {
		pack, extension = packZip, ".zip"
	}
	var archive bytes.Buffer
	if err := pack(&archive, r.inFolder(folder, tree)); err != nil {
		return "", err
	}
	return r.write(folder+extension, archive.Bytes())
}

// inFolder returns the files inside a folder. Unlike files on disk, they have no owner and the release's date.
func (r release) inFolder(folder string, files fstest.MapFS) fs.FS {
	tree := fstest.MapFS{}
	for name, f := range files {
		name = folder + "/" + name
		tree[name] = &fstest.MapFile{Data: f.Data, Mode: f.Mode, ModTime: r.date}
		for _, dir := range []string{folder, path.Dir(name)} {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: r.date}
		}
	}
	return tree
}

func packTar(out io.Writer, tree fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(tree), archive.Close(), compressed.Close())
}

func packZip(out io.Writer, tree fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(tree), archive.Close())
}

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
	"path/filepath"
	"strings"
	"testing/fstest"
)

// writeArchive puts a product's files in one folder of a zip for Windows, or else a tar.gz.
func (r release) writeArchive(p product) (string, error) {
	folder := strings.Join([]string{p.program, p.version, p.os, p.arch}, "_")
	tree := fstest.MapFS{} // unlike files on disk, these have no owner or time of their own
	for _, f := range p.files {
		data, err := os.ReadFile(f.source)
		if err != nil {
			return "", err
		}
		name := folder + "/" + f.archived
		tree[name] = &fstest.MapFile{Data: data, Mode: f.mode, ModTime: r.date}
		for _, dir := range []string{folder, filepath.ToSlash(filepath.Dir(name))} {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: r.date}
		}
	}
	pack, extension := packTar, ".tar.gz"
	if p.os == "windows" {
		pack, extension = packZip, ".zip"
	}
	var archive bytes.Buffer
	if err := pack(&archive, tree); err != nil {
		return "", err
	}
	path := filepath.Join(r.out, folder+extension)
	return path, os.WriteFile(path, archive.Bytes(), 0o644)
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

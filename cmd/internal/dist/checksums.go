package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

const checksumFile = "SHA256SUMS"

// checksum returns a file's SHA-256 in hexadecimal.
func checksum(path string) (string, error) {
	data, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// checksumList returns what sha256sum would print for these files in their folder.
func checksumList(paths []string) (list []byte, err error) {
	for _, path := range slices.Sorted(slices.Values(paths)) {
		digest, err := checksum(path)
		if err != nil {
			return nil, err
		}
		list = fmt.Appendf(list, "%s  %s\n", digest, filepath.Base(path))
	}
	return list, nil
}

// writeChecksums lists the files at the top of the release, which are those to download.
func (r release) writeChecksums() (string, error) {
	entries, err := os.ReadDir(r.out)
	if err != nil {
		return "", err
	}
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != checksumFile {
			paths = append(paths, filepath.Join(r.out, entry.Name()))
		}
	}
	list, err := checksumList(paths)
	if err != nil {
		return "", err
	}
	return r.write(checksumFile, list)
}

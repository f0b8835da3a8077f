// Package stash is the format of recovery data: a zip archive, so that any archiver gets the files
// out of it, and its checksums show damage. The first entry is a JSON manifest with the version and
// a record for each later entry. Nothing is compressed, so reading costs no more than the archive's size.
package stash

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	version      = 1
	manifestName = "manifest.json"
)

// A Kind says what a file holds.
type Kind string

// The kinds of file.
const (
	Tree     Kind = "tree"
	Prefab   Kind = "prefab"
	Meta     Kind = "meta"
	Scenario Kind = "scenario"
)

// A File is one with unsaved edits.
type File struct {
	Kind Kind `json:"kind"`
	// Path leads to the file from the folder of its kind. From is where it still is, if it has been renamed.
	Path string `json:"path"`
	From string `json:"from,omitempty"`
	// Base is the [Digest] of the content that was edited.
	Base string `json:"base"`
	// Own is set if the file itself was edited, and Shared if it has an edit that must be saved with other files.
	Own    bool `json:"own,omitempty"`
	Shared bool `json:"shared,omitempty"`

	Data []byte `json:"-"`
}

type manifest struct {
	Version int    `json:"version"`
	Files   []File `json:"files"`
}

// Digest identifies a file's content.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (f File) entryName() string { return string(f.Kind) + "/" + f.Path }

// Encode makes an archive of the files.
func Encode(files []File) ([]byte, error) {
	listing, err := json.MarshalIndent(manifest{version, files}, "", "  ")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name string, data []byte) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(data)
		}
		return err
	}
	if err := add(manifestName, listing); err != nil {
		return nil, err
	}
	for _, f := range files {
		if err := add(f.entryName(), f.Data); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return out.Bytes(), err
}

// Decode reads an archive. No path that it returns leads out of its folder.
func Decode(data []byte) ([]File, error) {
	damaged := diag.Say("the recovery data is damaged")
	contents, ok := unzip(data)
	if !ok || len(contents) == 0 {
		return nil, damaged
	}
	var m manifest
	err := json.Unmarshal(contents[0], &m)
	if m.Version > version {
		return nil, diag.Say("the recovery data is that of a newer Espalier")
	}
	if err != nil || m.Version != version || len(m.Files) != len(contents)-1 {
		return nil, damaged
	}
	seen := map[string]bool{}
	for i, f := range m.Files {
		if !f.valid() || seen[f.entryName()] {
			return nil, damaged
		}
		m.Files[i].Data, seen[f.entryName()] = contents[i+1], true
	}
	return m.Files, nil
}

func (f File) valid() bool {
	return slices.Contains([]Kind{Tree, Prefab, Meta, Scenario}, f.Kind) && filepath.IsLocal(f.Path) && (f.From == "" || filepath.IsLocal(f.From))
}

func unzip(data []byte) (contents [][]byte, ok bool) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, false
	}
	room := uint64(len(data)) // entries may overlap
	for _, entry := range archive.File {
		if entry.Method != zip.Store || entry.UncompressedSize64 > room {
			return nil, false
		}
		room -= entry.UncompressedSize64
		reader, err := entry.Open()
		if err != nil {
			return nil, false
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			return nil, false
		}
		contents = append(contents, content)
	}
	return contents, true
}

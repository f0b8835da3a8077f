package engine

import (
	"bytes"
	"io/fs"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// MetaPattern matches the full meta in an export folder.
const MetaPattern = "meta/*" + meta.ExportSuffix

// MetaIn reads the meta of an export folder, and parses it whenever it has changed.
func MetaIn(exports fs.FS) MetaSource {
	var last *meta.Meta
	var lastData []byte
	return func() (*meta.Meta, error) {
		file, data, err := readMeta(exports)
		if err != nil {
			return nil, err
		}
		if last == nil || !bytes.Equal(data, lastData) {
			m, err := meta.Parse(file, data)
			if err != nil {
				return nil, err
			}
			last, lastData = m, data
		}
		return last, nil
	}
}

func readMeta(exports fs.FS) (file string, data []byte, err error) {
	if _, err := fs.Stat(exports, "."); err != nil {
		return "", nil, diag.Diagnostic{Code: "missing-file", Message: diag.Say("the export folder cannot be read: %s", diag.From(err, "")[0].Message)}
	}
	files, _ := fs.Glob(exports, MetaPattern) // the pattern is well formed
	if len(files) != 1 {
		return "", nil, diag.Diagnostic{
			Code: "missing-meta", File: MetaPattern,
			Message: diag.Say("the export folder must hold one such file, and holds %d", len(files)),
			Fix:     diag.Say("export here (with the bson format, unless it is a Go workspace), or pass the designer meta to NewLibrary"),
		}
	}
	if data, err = limit.ReadFS(exports, files[0]); err != nil {
		return "", nil, diag.From(err, files[0])
	}
	return files[0], data, nil
}

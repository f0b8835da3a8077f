package export

import (
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

// Format is a kind of export, by the name that the command line uses.
type Format string

// The formats.
const (
	XML          Format = "xml"
	BSON         Format = "bson"          // standard BSON
	BehaviacBSON Format = "behaviac-bson" // the dialect of behaviac's runtimes
	Go           Format = "go"            // a Go package with the workspace's types and trees
)

var encodings = map[Format]exported.Format{XML: exported.XML, BSON: exported.BSON, BehaviacBSON: exported.BehaviacBSON}

// parseFormat returns the format with the given name.
func parseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimSpace(name)))
	if _, ok := encodings[format]; !ok && format != Go {
		return "", diag.Say("%q is not a format; the formats are %s", name, "xml, bson, behaviac-bson, go")
	}
	return format, nil
}

// defaultFormats returns the formats that a workspace asks for, or XML if it
// asks for none. Its BSON is the one that its language's runtime reads.
func defaultFormats(s workspace.Settings) []Format {
	var formats []Format
	if s.XML || !s.BSON {
		formats = append(formats, XML)
	}
	switch {
	case s.BSON && s.Language == workspace.LanguageGo:
		formats = append(formats, BSON)
	case s.BSON:
		formats = append(formats, BehaviacBSON)
	}
	if s.Go {
		formats = append(formats, Go)
	}
	return formats
}

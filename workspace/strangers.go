package workspace

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// behaviac leaves other XML among the trees: exports, metas, workspaces and debugging data.
var (
	strangerRoots    = []string{"behavior", "agents", "meta", "metas", "workspace"}
	strangerSuffixes = []string{".bb.xml", ".dbg.xml"}
)

// headSize is how much of a file usually holds its first tag.
const headSize = 2048

// consider lists an XML file if it is a tree, and points it out if it is no known stranger either.
// A file too damaged to tell counts as a tree, so that the damage is reported.
func (s *shelf) consider(name, path string) {
	if isStrangerByName(path) {
		return
	}
	head := headOf(path)
	switch root := firstElement(head); {
	case root == behaviorElement || strings.Contains(head, `Class="`+rootClass.SourceName()+`"`):
		s.add(name, path)
	case slices.Contains(strangerRoots, root):
	default:
		s.considerWhole(name, path)
	}
}

func (s *shelf) considerWhole(name, path string) {
	data, _ := limit.ReadFile(path) // loading it as a tree reports the failure
	file, err := xmlfile.Parse(path, data)
	switch {
	case err != nil || file.Root.Name == behaviorElement:
		s.add(name, path)
	case !slices.Contains(strangerRoots, file.Root.Name):
		s.problems = append(s.problems, diag.Diagnostic{
			Severity: diag.Warning, Code: "unknown-file", File: path, Line: file.Root.Line,
			Message: diag.Say("the file is ignored, because its root element is <%s> and a tree's is <Behavior>", file.Root.Name),
		})
	}
}

func isStrangerByName(path string) bool {
	return isDir(path) || isHidden(filepath.Base(path)) || hasStrangerSuffix(path)
}

func hasStrangerSuffix(name string) bool {
	return slices.ContainsFunc(strangerSuffixes, func(suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) })
}

// headOf returns the start of a file, or "" if it cannot be read.
func headOf(path string) string {
	file, err := limit.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	head := make([]byte, headSize)
	n, _ := io.ReadFull(file, head) // a short file is no failure
	return withoutZeros(head[:n])
}

// withoutZeros is enough to read a tag in UTF-16.
func withoutZeros(data []byte) string { return string(bytes.ReplaceAll(data, []byte{0}, nil)) }

// firstElement returns the name of the first start tag, or "" if text does not hold all of it.
func firstElement(text string) string {
	text = fromFirstElement(text)
	return text[:max(0, strings.IndexAny(text, " \t\r\n/><"))]
}

// fromFirstElement returns what follows the bracket that opens the first start tag.
func fromFirstElement(text string) string {
	for {
		_, text, _ = strings.Cut(text, "<")
		switch {
		case strings.HasPrefix(text, "!--"):
			_, text, _ = strings.Cut(text, "-->")
		case strings.HasPrefix(text, "?"), strings.HasPrefix(text, "!"):
		default:
			return text
		}
	}
}

// rootTag returns a file's root element with no children, or nil if that cannot be read. It seldom looks at more than the file's start.
func rootTag(data []byte) *xmlfile.Element {
	tag, _, closed := strings.Cut(fromFirstElement(withoutZeros(data[:min(len(data), headSize)])), ">")
	if !closed {
		tag, _, _ = strings.Cut(fromFirstElement(withoutZeros(data)), ">")
	}
	if file, err := xmlfile.Parse("", []byte("<"+strings.TrimSuffix(tag, "/")+"/>")); err == nil {
		return file.Root
	}
	return nil
}

package xmlfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/espalier-bt/espalier/meta/textfile"
)

const declaration = `<?xml version="1.0" encoding="utf-8"?>`

// File is an XML document and the style in which it is written.
type File struct {
	Root *Element

	charset            textfile.Charset
	prologue, epilogue string
	newline, indent    string
}

// NewSource makes a file in the style of those that the designer edits: UTF-8
// with a byte-order mark.
func NewSource(root *Element) *File {
	file := NewExport(root)
	file.charset = textfile.MarkedUTF8
	return file
}

// NewExport makes a file in the style of exports: no byte-order mark, and the
// given comments before the root.
func NewExport(root *Element, comments ...string) *File {
	prologue := declaration + "\n"
	for _, comment := range comments {
		for strings.Contains(comment, "--") {
			comment = strings.ReplaceAll(comment, "--", "- -")
		}
		prologue += "<!--" + strings.Map(writable, strings.TrimSuffix(comment, "-")) + "-->\n"
	}
	return &File{Root: root, prologue: prologue, newline: "\n", indent: "  "}
}

// With returns a file in the same style that has another root. A nil file gives
// the style of [NewSource].
func (f *File) With(root *Element) *File {
	if f == nil {
		return NewSource(root)
	}
	file := *f
	file.Root = root
	return &file
}

func (f *File) learnStyle(source string) {
	f.newline, f.indent = "\n", "  "
	if i := strings.IndexByte(source, '\n'); i > 0 && source[i-1] == '\r' {
		f.newline = "\r\n"
	}
	if len(f.Root.Children) > 0 {
		before := f.Root.Children[0].read.before
		if i := strings.LastIndexByte(before, '\n'); i >= 0 && strings.TrimSpace(before[i:]) == "" {
			f.indent = before[i+1:]
		}
	}
}

// Bytes returns the file's content.
func (f *File) Bytes() []byte {
	w := writer{file: f}
	w.WriteString(f.prologue)
	w.element(f.Root, 0)
	w.WriteString(f.epilogue)
	return f.charset.Encode(w.Bytes())
}

type writer struct {
	bytes.Buffer
	file   *File
	margin string // indentation, at least as deep as any so far
}

func (w *writer) element(e *Element, depth int) {
	w.WriteByte('<')
	w.WriteString(e.Name)
	for _, a := range e.attrs {
		w.attribute(a)
	}
	read := e.read
	if read == nil {
		read = &layout{depth: -1, tagEnd: " />"}
	}
	hasChildren := len(e.Children) > 0
	sameContent := hasChildren == read.children && (hasChildren || e.text == read.text)
	switch {
	case sameContent:
		w.WriteString(read.tagEnd)
	case !hasChildren && e.text == "" && (!read.children || strings.TrimSpace(read.inside) == ""):
		w.WriteString(" />")
		return
	default:
		w.WriteByte('>')
	}
	for _, child := range e.Children {
		if child.read == nil {
			w.lineBreak(depth + 1)
		} else {
			w.between(child.read.before, child.read.depth, depth+1)
		}
		w.element(child, depth+1)
	}
	switch {
	case sameContent && !hasChildren:
		w.WriteString(read.inside)
	case sameContent:
		w.between(read.inside, read.depth, depth)
	case hasChildren || e.text == "":
		w.between(read.inside, -1, depth)
	default:
		w.escape(e.text, 0)
	}
	if sameContent && (read.endTag == "" || strings.TrimRight(read.endTag[2:], "> \t\r\n") == e.Name) {
		w.WriteString(read.endTag)
	} else {
		w.WriteString("</" + e.Name + ">")
	}
}

// between writes the text that stood before a tag. If the tag has moved to
// another depth, its comments are kept and it is indented anew.
func (w *writer) between(text string, readDepth, depth int) {
	if readDepth == depth {
		w.WriteString(text)
		return
	}
	w.WriteString(strings.TrimRight(text, " \t\r\n"))
	w.lineBreak(depth)
}

func (w *writer) lineBreak(depth int) {
	width := min(depth, maxIndents) * len(w.file.indent)
	if width > len(w.margin) {
		w.margin = strings.Repeat(w.file.indent, 2*depth)
	}
	w.WriteString(w.file.newline)
	w.WriteString(w.margin[:width])
}

func (w *writer) attribute(a attribute) {
	quote := byte('"')
	if a.read == "" {
		w.WriteByte(' ')
		w.WriteString(a.name)
		w.WriteString(`="`)
	} else {
		if w.WriteString(a.read); a.read != a.head() {
			return
		}
		quote = a.read[len(a.read)-1]
	}
	w.escape(a.value, rune(quote))
	w.WriteByte(quote)
}

// escape writes character data, or an attribute's value if quote is not 0.
func (w *writer) escape(text string, quote rune) {
	if isPlain(text) && !strings.ContainsRune(text, quote) {
		w.WriteString(text)
		return
	}
	for _, r := range text {
		switch {
		case r == '&':
			w.WriteString("&amp;")
		case r == '<':
			w.WriteString("&lt;")
		case r == '>':
			w.WriteString("&gt;")
		case r == '"' && r == quote:
			w.WriteString("&quot;")
		case r == '\'' && r == quote:
			w.WriteString("&apos;")
		case r == '\r':
			w.WriteString("&#xD;")
		case r == '\n' && quote != 0:
			w.WriteString("&#xA;")
		case r == '\t' && quote != 0:
			w.WriteString("&#x9;")
		default:
			w.WriteRune(writable(r))
		}
	}
}

// writable replaces a character that XML cannot hold, since the file must open again.
func writable(r rune) rune {
	if r < ' ' && !isSpace(byte(r)) || r == 0xfffe || r == 0xffff {
		return utf8.RuneError
	}
	return r
}

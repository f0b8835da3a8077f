package xmlfile

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/beevik/etree"

	"github.com/espalier-bt/espalier/meta/diag"
)

// maxDepth is far beyond real files (a tree level takes two), and keeps every
// recursive walk of a file within the stack.
const maxDepth = 4096

// Parse reads a file's content. path is only for the error, which is a
// [diag.Diagnostic] with the line.
func Parse(path string, data []byte) (*File, error) {
	malformed := func(line int, why diag.Text) error {
		return diag.Diagnostic{Code: "malformed-xml", File: path, Line: line, Message: why}
	}
	source, charset, err := decode(data)
	if err != nil {
		return nil, malformed(1, diag.Because(err))
	}
	doc := etree.NewDocument()
	doc.ReadSettings = etree.ReadSettings{CharsetReader: alreadyDecoded, PreserveDuplicateAttrs: true}
	if err := doc.ReadFromString(source); err != nil {
		line, why := syntaxError(source, err)
		return nil, malformed(line, diag.Say("not well-formed XML: %s", why))
	}
	roots := doc.ChildElements()
	if len(roots) == 0 {
		return nil, malformed(1, diag.Say("the file holds no XML element"))
	}
	s := scanner{source: source, line: 1}
	root := s.element(roots[0], 0)
	epilogue := s.untilTag()
	if len(roots) > 1 {
		s.fail(diag.Say("a second root element, <%s>", roots[1].Tag))
	}
	if !s.problem.IsZero() {
		return nil, malformed(s.problemLine, s.problem)
	}
	file := &File{Root: root, charset: charset, prologue: root.read.before, epilogue: epilogue}
	file.learnStyle(source)
	return file, nil
}

func alreadyDecoded(_ string, input io.Reader) (io.Reader, error) { return input, nil }

// syntaxError finds the line of an error. etree gives none for a wrong or
// missing end tag, so the standard decoder is asked.
func syntaxError(source string, err error) (line int, why string) {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.CharsetReader = alreadyDecoded
	for {
		_, tokenErr := decoder.Token()
		var syntax *xml.SyntaxError
		if errors.As(tokenErr, &syntax) {
			if strings.HasPrefix(syntax.Msg, "unexpected EOF") {
				return syntax.Line, "the file ends too soon"
			}
			return syntax.Line, syntax.Msg
		}
		if tokenErr != nil {
			line, _ = decoder.InputPos()
			return line, err.Error()
		}
	}
}

// scanner walks the text of a well-formed file beside its parsed form, to pick
// up what the parser drops: positions and spelling.
type scanner struct {
	source      string
	at, line    int
	problem     diag.Text
	problemLine int
}

func (s *scanner) fail(why diag.Text) {
	if s.problem.IsZero() {
		s.problem, s.problemLine = why, s.line
	}
}

// take consumes the text up to end.
func (s *scanner) take(end int) string {
	end = min(end, len(s.source))
	text := s.source[s.at:end]
	s.line += strings.Count(text, "\n")
	s.at = end
	return text
}

// after returns the position just past the first mark at or after from.
func (s *scanner) after(from int, mark string) int {
	if from < len(s.source) {
		if i := strings.Index(s.source[from:], mark); i >= 0 {
			return from + i + len(mark)
		}
	}
	return len(s.source)
}

// untilTag consumes everything before the next start or end tag.
func (s *scanner) untilTag() string {
	for at := s.at; ; {
		if at = s.after(at, "<"); at == len(s.source) {
			return s.take(at)
		}
		switch rest := s.source[at:]; {
		case strings.HasPrefix(rest, "!--"):
			at = s.after(at+3, "-->")
		case strings.HasPrefix(rest, "![CDATA["):
			at = s.after(at, "]]>")
		case rest[0] == '?':
			at = s.after(at, "?>")
		case rest[0] == '!':
			s.take(at)
			s.fail(diag.Say("document type declarations are not supported"))
			return ""
		default:
			return s.take(at - 1)
		}
	}
}

func (s *scanner) element(parsed *etree.Element, depth int) *Element {
	read := &layout{depth: depth, before: s.untilTag()}
	e := &Element{Name: parsed.FullTag(), Line: s.line, read: read}
	if depth > maxDepth {
		s.fail(diag.Say("elements are nested more than %d deep", maxDepth))
	}
	if !s.problem.IsZero() {
		return e
	}
	s.take(s.at + len("<") + len(e.Name))
	s.attributes(e, parsed.Attr)
	read.tagEnd = s.take(s.after(s.at, ">"))
	if strings.HasSuffix(read.tagEnd, "/>") {
		return e
	}
	for _, token := range parsed.Child {
		if child, ok := token.(*etree.Element); ok {
			e.Children = append(e.Children, s.element(child, depth+1))
		}
	}
	if read.children = len(e.Children) > 0; !read.children {
		read.text = parsed.Text()
		e.text = read.text
	}
	read.inside = s.untilTag()
	read.endTag = s.take(s.after(s.at, ">"))
	return e
}

func (s *scanner) attributes(e *Element, parsed []etree.Attr) {
	e.attrs = make([]attribute, 0, len(parsed))
	for _, p := range parsed {
		a := attribute{name: p.FullKey(), value: p.Value}
		if e.find(a.name) >= 0 {
			s.fail(diag.Say("<%s> has the attribute %s twice", e.Name, a.name))
			return
		}
		a.head = s.take(s.at + strings.IndexAny(s.source[s.at:], `"'`) + 1)
		a.raw = s.take(s.after(s.at, a.head[len(a.head)-1:]))
		e.attrs = append(e.attrs, a)
	}
}

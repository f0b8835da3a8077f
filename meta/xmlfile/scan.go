package xmlfile

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// scanner cuts a file into tags, attributes and what lies between them, with
// their positions and spelling. The pieces share the file's text.
type scanner struct {
	source string
	at     int
	// line is that of the position counted.
	line, counted int
	attrs         []attribute // of the tag that is being read
	failed        bool
	exceeded      bool // it failed at a limit
	problem       diag.Text
}

// fail ends the scan, and leaves line at the problem.
func (s *scanner) fail(why diag.Text) {
	if !s.failed {
		s.countLines()
		s.failed, s.problem, s.at, s.counted = true, why, len(s.source), len(s.source)
	}
}

// expect fails unless the syntax is right. [Parse] has etree say what is wrong with it.
func (s *scanner) expect(right bool) {
	if !right {
		s.fail(diag.Say("not well-formed XML: %s", "a tag cannot be read"))
	}
}

func (s *scanner) countLines() int {
	s.line, s.counted = s.line+strings.Count(s.source[s.counted:s.at], "\n"), s.at
	return s.line
}

func (s *scanner) sees(text string) bool { return strings.HasPrefix(s.source[s.at:], text) }

// skip consumes text if it comes next.
func (s *scanner) skip(text string) bool {
	found := s.sees(text)
	if found {
		s.at += len(text)
	}
	return found
}

// skipPast consumes everything up to the end of the next mark.
func (s *scanner) skipPast(mark string) {
	i := strings.Index(s.source[s.at:], mark)
	if s.expect(i >= 0); i >= 0 {
		s.at += i + len(mark)
	}
}

func (s *scanner) skipSpace() {
	for s.at < len(s.source) && isSpace(s.source[s.at]) {
		s.at++
	}
}

func (s *scanner) document() (root *Element, epilogue string) {
	prologue := s.untilTag()
	if !s.failed && s.at == len(s.source) {
		s.at, s.counted = 0, 0
		s.fail(diag.Say("the file holds no XML element"))
	}
	root, epilogue = s.element(prologue, 0), s.untilTag()
	if s.skip("<") {
		s.fail(diag.Say("a second root element, <%s>", s.name()))
	}
	return root, epilogue
}

// untilTag consumes everything before the next start or end tag.
func (s *scanner) untilTag() string {
	start := s.at
	s.skipSpace()
	for blank := s.at; ; {
		switch {
		case s.at < len(s.source) && s.source[s.at] != '<':
			s.at++
		case s.skip("<!--"):
			s.skipPast("-->")
		case s.skip("<![CDATA["):
			s.skipPast("]]>")
		case s.skip("<?"):
			s.skipPast("?>")
		case s.sees("<!"):
			s.fail(diag.Say("document type declarations are not supported"))
		default:
			between := s.source[start:s.at]
			if s.at > blank && !s.failed {
				s.decodeText(between)
			}
			return between
		}
	}
}

func (s *scanner) element(before string, depth int) *Element {
	both := &struct { // one allocation for the two
		Element
		layout
	}{}
	e, read := &both.Element, &both.layout
	e.Line, e.read, read.depth, read.before = s.countLines(), read, depth, before
	if depth > maxDepth {
		s.exceed(diag.Say("elements are nested more than %d deep", maxDepth))
	}
	s.expect(s.skip("<"))
	e.Name = s.name()
	if read.tagEnd = s.attributes(e); s.failed || strings.HasSuffix(read.tagEnd, "/>") {
		return e
	}
	for read.inside = s.untilTag(); !s.failed && !s.sees("</"); read.inside = s.untilTag() {
		e.Children = append(e.Children, s.element(read.inside, depth+1))
	}
	if read.children = len(e.Children) > 0; !read.children && !s.failed {
		read.text = s.decodeText(read.inside)
		e.text = read.text
	}
	start := s.at
	s.expect(s.skip("</") && s.skip(e.Name))
	s.skipSpace()
	s.expect(s.skip(">"))
	read.endTag = s.source[start:s.at]
	return e
}

// attributes reads the rest of a start tag, and returns what follows its last attribute.
func (s *scanner) attributes(e *Element) (tagEnd string) {
	for e.attrs = s.attrs[:0]; ; {
		start := s.at
		if s.skipSpace(); s.skip(">") || s.skip("/>") || s.failed {
			s.attrs, e.attrs = e.attrs, slices.Clone(e.attrs)
			return s.source[start:s.at]
		}
		if len(e.attrs) == maxAttributes {
			s.exceed(diag.Say("<%s> has more than the limit of %d attributes", e.Name, maxAttributes))
		}
		name := s.name()
		if e.find(name) >= 0 {
			s.fail(diag.Say("<%s> has the attribute %s twice", e.Name, name))
		}
		s.skipSpace()
		s.expect(s.skip("="))
		s.skipSpace()
		value := s.value()
		e.attrs = append(e.attrs, attribute{name: name, value: value, read: s.source[start:s.at]})
	}
}

func (s *scanner) name() string {
	start := s.at
	for s.at < len(s.source) && plainInName[s.source[s.at]] {
		s.at++
	}
	plain := s.at
	for s.at < len(s.source) && !endsName(s.source[s.at]) {
		s.at++
	}
	name := s.source[start:s.at]
	s.expect(name != "" && (s.at == plain && name[0] >= 'A' || isName(name)))
	return name
}

func (s *scanner) value() string {
	start := s.at
	s.expect(s.skip(`"`) || s.skip("'"))
	if s.skipPast(s.source[start:min(start+1, s.at)]); s.failed {
		return ""
	}
	value, ok := decodeValue(s.source[start:s.at])
	s.expect(ok)
	return value
}

func (s *scanner) decodeText(raw string) string {
	text, ok := decodeText(raw)
	s.expect(ok)
	return text
}

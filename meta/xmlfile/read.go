package xmlfile

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/beevik/etree"

	"github.com/espalier-bt/espalier/meta/diag"
)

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
	if err := CheckSize(path, source); err != nil {
		return nil, err
	}
	s := scanner{source: source, line: 1}
	root, epilogue := s.document()
	if s.exceeded {
		return nil, diag.Diagnostic{Code: tooLarge, File: path, Line: s.line, Message: s.problem}
	}
	if s.failed {
		if _, err := parseFully(source); err != nil {
			line, why := syntaxError(source, err)
			return nil, malformed(line, diag.Say("not well-formed XML: %s", why))
		}
		return nil, malformed(s.line, s.problem)
	}
	file := &File{Root: root, charset: charset, prologue: root.read.before, epilogue: epilogue}
	file.learnStyle(source)
	return file, nil
}

// parseFully knows all of XML, but keeps neither positions nor spelling.
func parseFully(source string) (*etree.Element, error) {
	doc := etree.NewDocument()
	doc.ReadSettings = etree.ReadSettings{CharsetReader: alreadyDecoded}
	err := doc.ReadFromString(source)
	return doc.Root(), err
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

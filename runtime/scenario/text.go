package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/textfile"
)

// maxBrackets keeps the parser, which has no limit on depth, from overflowing the stack.
const maxBrackets = 200_000

var wholeWithPoint = regexp.MustCompile(`^(-?\d+)\.0+$`)

// plainJSON takes a file as people write it, with comments, trailing commas and 2.0 for 2,
// and returns standard JSON in which everything is still on its line.
func (s *Scenario) plainJSON(data []byte) ([]byte, comments, error) {
	data, _, err := textfile.Decode(data)
	if err != nil {
		return nil, nil, s.invalid(0, diag.Because(err))
	}
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxBrackets {
		return nil, nil, s.invalid(0, diag.Say("a scenario can hold at most %d lists and objects", maxBrackets))
	}
	root, err := hujson.Parse(append(bytes.Clone(data), '\n')) // a line comment needs its end
	if err != nil {
		return nil, nil, s.syntaxError(data, err)
	}
	if root.Value.Kind() != '{' {
		return nil, nil, s.invalid(1, diag.Say("a scenario is a JSON object, in braces"))
	}
	for v := range root.All() {
		switch value := v.Value.(type) {
		case hujson.Literal:
			v.Value = hujson.Literal(wholeWithPoint.ReplaceAll(value, []byte("$1")))
		case *hujson.Object:
			// The last would win, and an expectation would be lost without a word.
			seen := map[string]bool{}
			for _, member := range value.Members {
				name := member.Name.Value.(hujson.Literal).String()
				if seen[name] {
					return nil, nil, s.invalid(lineAt(data, int64(member.Name.StartOffset)), diag.Say("%q is given twice", name))
				}
				seen[name] = true
			}
		}
	}
	found := commentsIn(&root)
	root.Standardize()
	return root.Pack(), found, nil
}

func (s *Scenario) syntaxError(data []byte, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return s.invalid(lineAt(data, int64(len(data))), diag.Say("not well-formed JSON: %s", diag.Say("the file ends too soon")))
	}
	var line int
	place, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
	_, _ = fmt.Sscanf(place, "line %d", &line) // without it the message has no line
	return s.invalid(line, diag.Say("not well-formed JSON: %s", cause))
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), int64(len(data)))], []byte("\n"))
}

func lineOf(data []byte, text string) int {
	return lineAt(data, int64(bytes.Index(data, []byte(text))))
}

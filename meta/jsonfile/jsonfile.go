// Package jsonfile reads JSON files as people write them: in any encoding of package
// textfile, with comments, trailing commas and 2.0 for 2.
package jsonfile

import (
	"bytes"
	"encoding/json"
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

var (
	wholeWithPoint = regexp.MustCompile(`^(-?\d+)\.0+$`)
	// embeddedStruct finds the Go names that package json puts in a member's path.
	embeddedStruct = regexp.MustCompile(`\b[A-Z]\w*\.`)
)

// A Problem is why a file cannot be read. Line is 0 if it has none.
type Problem struct {
	Line int
	Why  diag.Text
}

// Parse reads a file's content, in which everything stays on its line. A repeated name is a problem, since one of its values would be lost.
func Parse(data []byte) (*hujson.Value, *Problem) {
	data, _, err := textfile.Decode(data)
	if err != nil {
		return nil, &Problem{Why: diag.Because(err)}
	}
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxBrackets {
		return nil, &Problem{Why: diag.Say("the file can hold at most %d lists and objects", maxBrackets)}
	}
	root, err := hujson.Parse(append(bytes.Clone(data), '\n')) // a line comment needs its end
	if err != nil {
		return nil, syntaxProblem(data, err)
	}
	for v := range root.All() {
		switch value := v.Value.(type) {
		case hujson.Literal:
			v.Value = hujson.Literal(wholeWithPoint.ReplaceAll(value, []byte("$1")))
		case *hujson.Object:
			seen := map[string]bool{}
			for _, member := range value.Members {
				name := member.Name.Value.(hujson.Literal).String()
				if seen[name] {
					return nil, &Problem{LineAt(data, member.Name.StartOffset), diag.Say("%q is given twice", name)}
				}
				seen[name] = true
			}
		}
	}
	return &root, nil
}

func syntaxProblem(data []byte, err error) *Problem {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &Problem{LineAt(data, len(data)), diag.Say("not well-formed JSON: %s", diag.Say("the file ends too soon"))}
	}
	var line int
	place, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
	_, _ = fmt.Sscanf(place, "line %d", &line) // without it the message has no line
	return &Problem{line, diag.Say("not well-formed JSON: %s", cause)}
}

// Mistyped words an error of package json about a value of the wrong sort, and returns nil for any other.
func Mistyped(data []byte, err error) *Problem {
	mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return nil
	}
	return &Problem{LineAt(data, int(mistyped.Offset)), diag.Say("%q cannot be a JSON %s", embeddedStruct.ReplaceAllString(mistyped.Field, ""), mistyped.Value)}
}

// LineAt returns the line of an offset.
func LineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
}

package merge

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// git's markers are seven characters long unless a repository asks for more.
var markerLine = regexp.MustCompile(`^(<{7,}|\|{7,}|={7,}|>{7,})(\s|$)`)

// A hunk is the lines that all versions share, then those of each where they differ.
type hunk struct {
	shared  []string
	lines   [3][]string
	hasBase bool
}

// Unmark returns a file that has git's conflict markers as [Files] would have merged it, and any other as it is.
func Unmark(path string, data []byte) ([]byte, error) {
	if !HasMarkers(data) {
		return data, nil
	}
	version := func(side Side, repair bool) []byte {
		text, _ := xmlfile.Rewrite(data, func(text string) string { return assemble(split(text), side, repair) }) // parsing reports a bad encoding
		return text
	}
	var failure error
	for _, ancestor := range [][]byte{version(base, false), version(base, true), nil} {
		result, err := Files(path, ancestor, version(Ours, false), version(Theirs, false))
		if failure = err; err == nil {
			return result.Data, nil
		}
	}
	why := diag.Because(failure)
	if problem := (diag.Diagnostic{}); errors.As(failure, &problem) {
		why = problem.Message
	}
	return nil, diag.Diagnostic{
		Code: "merge-markers", File: path, Message: diag.Say("the file has git's conflict markers, and its sides cannot be told apart (%s)", why),
		Fix: diag.Say("run espalier git-setup, and merge again"),
	}
}

// HasMarkers reports whether git has left a conflict in a file. Its marker is not well-formed XML outside a comment.
func HasMarkers(data []byte) bool {
	if !bytes.Contains(data, []byte("<<<<<<<")) {
		return false
	}
	_, err := xmlfile.Parse("", data)
	return err != nil && len(split(string(data))) > 1
}

// split cuts a text at its markers. The last hunk has only shared lines.
func split(text string) []hunk {
	hunks := []hunk{{}}
	side, inside := Ours, false
	for line := range strings.Lines(text) {
		h := &hunks[len(hunks)-1]
		marker := markerLine.FindString(line) + " "
		switch {
		case marker[0] == '<' && !inside:
			side, inside = Ours, true
		case !inside:
			h.shared = append(h.shared, line)
		case marker[0] == '|':
			side, h.hasBase = base, true
		case marker[0] == '=':
			side = Theirs
		case marker[0] == '>':
			hunks, inside = append(hunks, hunk{}), false
		default:
			h.lines[side] = append(h.lines[side], line)
		}
	}
	return hunks
}

// assemble returns the text of one version; for the base nothing, unless every conflict has it.
//
// The zdiff3 style moves out of a conflict the lines with which both sides begin or end it, so they seem to be in
// the base too. With repair, as many of them are left out of that as it takes for its tags to balance.
func assemble(hunks []hunk, side Side, repair bool) string {
	var lines []string
	surplus := 0 // of start tags over end tags
	for i, h := range hunks {
		if side == base && !h.hasBase && i < len(hunks)-1 {
			return ""
		}
		shared := h.shared
		for ; surplus < 0 && len(shared) > 0; shared = shared[1:] {
			surplus -= depthOf(shared[0])
		}
		if repair {
			surplus += depthOf(h.lines[base]...) - depthOf(h.lines[Ours]...)
		}
		for ; surplus > 0 && len(shared) > 0; shared = shared[:len(shared)-1] {
			surplus -= depthOf(shared[len(shared)-1])
		}
		lines = slices.Concat(lines, shared, h.lines[side])
	}
	return strings.Join(lines, "")
}

// depthOf counts the elements that some lines open, less those that they close.
func depthOf(lines ...string) (depth int) {
	for _, line := range lines {
		depth += strings.Count(line, "<") - 2*strings.Count(line, "</") - strings.Count(line, "/>") - strings.Count(line, "<!") - strings.Count(line, "<?")
	}
	return depth
}

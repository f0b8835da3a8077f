// Package diag holds the one type in which Espalier reports a problem, whether
// it ends up as a badge on a node, in the problems panel or on a terminal.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Severity says whether a problem stops an export.
type Severity uint8

// An Error stops a tree from being exported or run; a Warning does not.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// MarshalText gives the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Node names a node or attachment. The zero value names none.
type Node struct {
	ID    int    `json:"id"`
	Class string `json:"class"`
}

// Diagnostic is one problem and the place where it lies.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Code is a stable name for the kind of problem, such as "missing-child".
	Code    string `json:"code"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Node    Node   `json:"node,omitzero"`
	Field   string `json:"field,omitempty"`
	Message Text   `json:"message"`
	Fix     Text   `json:"fix,omitzero"`
}

// Error words the problem on one line, starting with its place as compilers do.
func (d Diagnostic) Error() string {
	var b strings.Builder
	if d.File != "" {
		b.WriteString(d.File)
		if d.Line > 0 {
			fmt.Fprintf(&b, ":%d", d.Line)
		}
		b.WriteString(": ")
	}
	fmt.Fprintf(&b, "%s: ", d.Severity)
	if d.Node.Class != "" {
		fmt.Fprintf(&b, "%s #%d", d.Node.Class, d.Node.ID)
		if d.Field != "" {
			b.WriteString(", " + d.Field)
		}
		b.WriteString(": ")
	}
	b.WriteString(d.Message.String())
	if !d.Fix.IsZero() {
		b.WriteString("; " + d.Fix.String())
	}
	if d.Code != "" {
		b.WriteString(" [" + d.Code + "]")
	}
	return b.String()
}

// List is every problem that an operation found.
type List []Diagnostic

// From lists the problems that err holds. Those with no file get this one.
func From(err error, file string) List {
	if err == nil {
		return nil
	}
	var (
		list    List
		one     Diagnostic
		pathErr *fs.PathError
	)
	switch {
	case errors.As(err, &list):
		list = slices.Clone(list)
	case errors.As(err, &one):
		list = List{one}
	case errors.Is(err, fs.ErrNotExist) && errors.As(err, &pathErr):
		list = List{{Code: "missing-file", File: cmp.Or(file, pathErr.Path), Message: Say("the file does not exist")}}
	case errors.As(err, &pathErr):
		list = List{{Code: "file", File: cmp.Or(file, pathErr.Path), Message: Because(pathErr.Err)}}
	default:
		list = List{{Code: "file", Message: Because(err)}}
	}
	for i := range list {
		list[i].File = cmp.Or(list[i].File, file)
	}
	return list
}

// Count returns how many problems have the given severity.
func (l List) Count(severity Severity) int {
	n := 0
	for _, d := range l {
		if d.Severity == severity {
			n++
		}
	}
	return n
}

// HasErrors reports whether any problem is an error.
func (l List) HasErrors() bool { return l.Count(Error) > 0 }

// Err returns the list as an error if it holds one, and nil otherwise.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

// Sort orders the problems by file and line, and otherwise keeps their order.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// Error words the problems, one to a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

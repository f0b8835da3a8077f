package preview

import (
	"errors"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// EntryKind says what a line of the log tells of.
type EntryKind uint8

// The kinds of entry.
const (
	Called      EntryKind = iota // a stubbed method was called
	Logged                       // the tree wrote to the log
	Faulted                      // something went wrong
	Interrupted                  // a branch was aborted
)

// Entry is one line of the log.
type Entry struct {
	Tick int
	Kind EntryKind
	// Place is the node that it is about; zero if there is none.
	Place runtime.Place
	// Cause is what had it aborted; zero if that was no node.
	Cause runtime.Place
	// Text is the call as a card words it, the logged text, or the error's cause.
	Text diag.Text
	// Call is the call as a scenario spells it.
	Call string
	// Result is what a call returned; the zero Value if it returns nothing.
	Result meta.Value
}

// logLimit is how many entries are sure to be kept. The oldest go first.
const logLimit = 5000

type log []Entry

func (s *Session) add(entry Entry) {
	if len(s.log) == 2*logLimit {
		s.log = append(log(nil), s.log[logLimit:]...)
	}
	entry.Tick = s.Ticks()
	s.log = append(s.log, entry)
}

// Log returns the newest entries, oldest first. The caller must not change them.
func (s *Session) Log() []Entry { return s.log }

func (s *Session) logCall(call runtime.Call, result meta.Value) {
	args := make([]string, len(call.Args))
	for i, arg := range call.Args {
		args[i] = arg.Phrase()
	}
	entry := Entry{Kind: Called, Place: call.Place, Call: call.String(), Text: verbatim(call.Method.Phrase() + "(" + strings.Join(args, ", ") + ")")}
	if call.Method.Result.Kind != meta.KindVoid {
		entry.Result = result
	}
	s.add(entry)
}

func (s *Session) logged(_ *runtime.Agent, text string) {
	s.add(Entry{Kind: Logged, Text: verbatim(text)})
}

func (s *Session) logErrors(err error) {
	joined, _ := err.(interface{ Unwrap() []error })
	if joined == nil {
		return
	}
	for _, err := range joined.Unwrap() {
		entry := Entry{Kind: Faulted, Text: diag.Because(err)}
		if inNode := (*runtime.Error)(nil); errors.As(err, &inNode) {
			entry.Place, entry.Text = inNode.Place, diag.Because(inNode.Cause)
		}
		s.add(entry)
	}
}

// verbatim is a designer's own text, which is never translated.
func verbatim(text string) diag.Text { return diag.Say("%s", text) }

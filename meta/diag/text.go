package diag

import (
	"errors"
	"fmt"
)

// Text is a sentence kept as its English format and arguments, so that an
// interface can show it in another language. It is also an error.
type Text struct {
	format string
	args   []any
	// verbatim is set if format is no format, but text to translate as it is.
	verbatim bool
}

// Say makes a Text, with the verbs of [fmt.Sprintf]. The format is the key in
// the translation catalogue, so it must be a constant. An argument that is
// itself a Text is translated too.
func Say(format string, args ...any) Text { return Text{format: format, args: args} }

// Term makes a Text of words that are translated but not formatted, such as a
// title from the node catalog.
func Term(words string) Text { return Text{format: words, verbatim: true} }

// Because turns an error into a Text, keeping it translatable if it is one.
func Because(err error) Text {
	var text Text
	if errors.As(err, &text) && text.Error() == err.Error() {
		return text
	}
	return Text{format: "%s", args: []any{err.Error()}}
}

// IsZero reports whether there is nothing to say.
func (t Text) IsZero() bool { return t.format == "" }

// In words the text, passing each format through translate.
func (t Text) In(translate func(format string) string) string {
	if t.IsZero() {
		return ""
	}
	if t.verbatim {
		return translate(t.format)
	}
	args := make([]any, len(t.args))
	for i, arg := range t.args {
		if nested, ok := arg.(Text); ok {
			arg = nested.In(translate)
		}
		args[i] = arg
	}
	return fmt.Sprintf(translate(t.format), args...)
}

// String words the text in English.
func (t Text) String() string { return t.In(func(format string) string { return format }) }

func (t Text) Error() string { return t.String() }

// MarshalText words the text in English.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// Package tr words text in the user's language. English source text is the
// key, and a test collects the literals passed here to check the catalogues.
package tr

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// The language is the process's, like its theme. Until Use is called it is English.
var current atomic.Pointer[assets.Translator]

// Use chooses the language from locales such as "zh-CN", in order of preference.
func Use(locales ...string) error {
	translator, err := assets.NewTranslator(locales...)
	if err == nil {
		current.Store(translator)
	}
	return err
}

// Key translates text that is written elsewhere, such as in the node catalog.
func Key(source string) string {
	if translator := current.Load(); translator != nil && source != "" {
		return translator.Text(source)
	}
	return source
}

// Of translates a text of a class or of one of its fields, unless it is a game's own.
func Of(class *meta.Class, source string) string {
	if class.Custom != nil {
		return source
	}
	return Key(source)
}

// T translates a literal format and fills in its verbs.
func T(format string, args ...any) string { return diag.Say(format, args...).In(Key) }

// N words a count. Both forms are literals with one %d.
func N(one, other string, count int) string {
	format := other
	if translator := current.Load(); translator != nil {
		format = translator.Plural(one, other, count)
	} else if count == 1 {
		format = one
	}
	return fmt.Sprintf(format, count)
}

// Text words a sentence from below the editor, where they start in lower case.
// It gets a capital unless it starts with a name, which only an argument can be.
func Text(text diag.Text) string {
	plain := text.In(Key)
	capitalised := text.In(func(format string) string {
		if format = Key(format); format != "" && format[0] >= 'a' && format[0] <= 'z' && !strings.HasPrefix(format, "behaviac") {
			return strings.ToUpper(format[:1]) + format[1:]
		}
		return format
	})
	if plain == "" {
		return ""
	}
	return capitalised[:1] + plain[1:]
}

// Value words a value. Only a status has a translation; the names in other values are the designer's.
func Value(v meta.Value) string {
	if v.Type().Same(meta.Status) {
		return Key(v.Phrase())
	}
	return v.Phrase()
}

// Problem words a diagnostic and its fix, without its place.
func Problem(d diag.Diagnostic) string {
	if d.Fix.IsZero() {
		return Text(d.Message)
	}
	return T("%s; %s", Text(d.Message), d.Fix)
}

// Error words an error. Diagnostics come one to a line, each after its file.
func Error(err error) string {
	var text diag.Text
	if errors.As(err, &text) {
		return Text(diag.Because(err))
	}
	var lines []string
	for _, d := range diag.From(err, "") {
		line := Problem(d)
		if d.Line > 0 {
			line = fmt.Sprintf("%s:%d: %s", d.File, d.Line, line)
		} else if d.File != "" {
			line = d.File + ": " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

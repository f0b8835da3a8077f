package xmlfile

import (
	"strings"
	"unicode/utf8"
)

// Nearly every name and value in a file stands for itself, and is taken as it is.
// Any other piece goes to etree, wrapped as a document of its own.

var (
	plainInName = func() (plain [256]bool) {
		for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-." {
			plain[c] = true
		}
		return plain
	}()

	entities = strings.NewReplacer("&quot;", `"`, "&lt;", "<", "&gt;", ">", "&apos;", "'")
)

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func endsName(c byte) bool { return isSpace(c) || c == '=' || c == '/' || c == '>' || c == '<' }

// isPlain reports whether text means the same to XML in any place, quotes aside.
func isPlain(text string) bool {
	for _, r := range text {
		if !isPlainRune(r) {
			return false
		}
	}
	return true
}

func isPlainRune(r rune) bool {
	return r >= ' ' && r < utf8.RuneError && r != '&' && r != '<' && r != '>'
}

func isName(text string) bool {
	e, err := parseFully("<" + text + "/>")
	return err == nil && e != nil && e.FullTag() == text
}

// decodeValue takes an attribute's value with its quotes.
func decodeValue(quoted string) (value string, ok bool) {
	raw := quoted[1 : len(quoted)-1]
	if isPlain(raw) {
		return raw, true
	}
	value = entities.Replace(raw)
	if !strings.Contains(value, "&") && !strings.ContainsFunc(raw, func(r rune) bool { return r != '&' && !isPlainRune(r) }) {
		return value, true
	}
	e, err := parseFully("<a b=" + quoted + "/>")
	if err != nil {
		return "", false
	}
	return e.Attr[0].Value, true
}

// decodeText takes what lies between two tags.
func decodeText(raw string) (text string, ok bool) {
	if isPlain(raw) {
		return raw, true
	}
	e, err := parseFully("<a>" + raw + "</a>")
	if err != nil {
		return "", false
	}
	return e.Text(), true
}

package gosource

import (
	"cmp"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scope holds the identifiers that are taken.
type scope map[string]bool

// claim takes the first candidate that is free, or else the last with a number.
func (s scope) claim(candidates ...string) string {
	name := ""
	for _, name = range candidates {
		if !s[name] {
			break
		}
	}
	for stem, n := name, 2; s[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	s[name] = true
	return name
}

// camel joins the letters and digits of a name, each word with a capital.
func camel(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = mapFirst(unicode.ToUpper, word)
	}
	return strings.Join(words, "")
}

func mapFirst(change func(rune) rune, word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if size == 0 {
		return ""
	}
	return string(change(first)) + word[size:]
}

// exported makes an exported identifier. Chinese has no capitals, so such a name gets an X.
func exported(name string) string {
	if name = camel(name); token.IsExported(name) {
		return name
	}
	return "X" + name
}

// unexported makes an identifier that hides nothing that Go or a method's body needs.
func unexported(name string) string {
	name = camel(name)
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	switch name = mapFirst(unicode.ToLower, name); {
	case token.IsKeyword(name), types.Universe.Lookup(name) != nil, name == "runtime":
		return name + "_"
	case !token.IsIdentifier(name):
		return "x" + name
	}
	return name
}

// itemName words an enum's item to follow the enum's name: ON_GUARD becomes OnGuard.
func itemName(name string) string {
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	return cmp.Or(camel(name), "X")
}

func withoutNamespace(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// loose is the form in which the runtime compares a Go name with a name in trees.
func loose(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// receiver names the receiver of a type's methods.
func receiver(typeName string) string {
	if first := unicode.ToLower(rune(typeName[0])); first >= 'a' && first <= 'z' {
		return string(first)
	}
	return "a"
}

// packageName makes a package's name of a folder's.
func packageName(folder string) string {
	name := strings.ToLower(camel(folder))
	if !token.IsIdentifier(name) || types.Universe.Lookup(name) != nil || name == "init" {
		return DefaultPackage
	}
	return name
}

package export

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/espalier-bt/espalier/meta"
)

// behaviac's runtimes compare signatures with those in their generated code, to
// tell whether the meta has changed since the game was compiled.

// checksum is behaviac's CRC-32: over the low byte of each UTF-16 unit and then
// the length, with no final inversion.
func checksum(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit))
	}
	return strconv.FormatUint(uint64(^crc32.ChecksumIEEE(append(data, byte(len(data))))), 10)
}

func agentSignature(a *meta.Agent) string {
	var b strings.Builder
	b.WriteString(a.Name)
	for _, member := range sortedMembers(a) {
		b.WriteString(declaredType(member.Spelling, member.Type) + member.Owner.Name + "::" + member.Name)
	}
	writeMethods(&b, a)
	return checksum(b.String())
}

func fileSignature(m *meta.Meta) string {
	var b strings.Builder
	for _, a := range m.Agents {
		b.WriteString(a.Name)
		writeMethods(&b, a)
	}
	for _, enum := range m.Enums {
		if enum.Customized {
			b.WriteString(enum.Namespace + shortName(enum.Name))
			for _, item := range enum.Items {
				b.WriteString(item.Name)
			}
		}
	}
	for _, s := range m.Structs {
		if s.Customized {
			b.WriteString(s.Namespace + s.Base + shortName(s.Name))
			for _, field := range s.Fields {
				b.WriteString(declaredType(field.Spelling, field.Type) + shortName(s.Name) + "::" + field.Name)
			}
		}
	}
	return checksum(b.String())
}

func writeMethods(b *strings.Builder, a *meta.Agent) {
	for _, method := range inDisplayOrder(a.AllMethods(), (*meta.Method).Title) {
		b.WriteString(declaredType(method.Spelling, method.Result) + method.Owner.Name + "::" + method.Name)
		for _, p := range method.Params {
			b.WriteString(declaredType(p.Spelling, p.Type))
		}
	}
}

// declaredType is the meta's spelling, with the star that a reference may lack there.
func declaredType(spelling string, t *meta.Type) string {
	if t.Kind.IsReference() && !strings.ContainsAny(spelling, "*&") {
		return spelling + "*"
	}
	return spelling
}

func shortName(full string) string { return full[strings.LastIndexByte(full, ':')+1:] }

func sortedMembers(a *meta.Agent) []*meta.Member {
	return inDisplayOrder(a.AllMembers(), (*meta.Member).Title)
}

// inDisplayOrder sorts as the designer's lists do: ignoring case, with
// punctuation before digits and digits before letters.
func inDisplayOrder[T any](list []T, title func(T) string) []T {
	key := func(item T) string {
		return strings.Map(func(r rune) rune {
			if r == '_' {
				return '/'
			}
			return unicode.ToLower(r)
		}, shortName(title(item)))
	}
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	return list
}

package meta

import (
	"slices"
	"strings"
)

var (
	prepositions        = []string{"to", "toward", "towards", "at", "on", "onto", "in", "into", "from", "for", "with", "by", "near", "behind"}
	chinesePrepositions = []string{"到", "向", "至", "往"}
)

// actionPhrase words a call that stands alone. One whose name leads into its only argument needs no brackets: "Move to Barracks".
func actionPhrase(call Operand) string {
	if len(call.Args) != 1 || !leadsOn(call.Method.Phrase()) {
		return call.Phrase()
	}
	target := call.Args[0].Phrase()
	call.Args = nil
	return strings.TrimSuffix(call.Phrase(), "()") + " " + target
}

func leadsOn(title string) bool {
	words := strings.Fields(strings.ToLower(title))
	return len(words) > 1 && slices.Contains(prepositions, words[len(words)-1]) ||
		slices.ContainsFunc(chinesePrepositions, func(word string) bool { return strings.HasSuffix(title, word) })
}

package search

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

// A query is words that a node must all satisfy, in any case: #12 is its id, type:wait a part
// of its type's name, in:boss of its tree's, and any other word is a part of its text or its id.
type query struct{ ids, types, trees, words []string }

func parse(text string) (q query) {
	// A Chinese keyboard gives the wide forms.
	for word := range strings.FieldsSeq(strings.NewReplacer("：", ":", "＃", "#").Replace(strings.ToLower(text))) {
		if id, ok := strings.CutPrefix(word, "#"); ok && strings.Trim(id, "-0123456789") == "" {
			q.ids = append(q.ids, id)
		} else if class, ok := strings.CutPrefix(word, "type:"); ok {
			q.types = append(q.types, class)
		} else if tree, ok := strings.CutPrefix(word, "in:"); ok {
			q.trees = append(q.trees, tree)
		} else {
			q.words = append(q.words, word)
		}
	}
	return q
}

func holdsAll(text string, words []string) bool {
	text = strings.ReplaceAll(strings.ToLower(text), "：", ":")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func (q query) find(doc *workspace.Document) (found []*workspace.Node) {
	if !holdsAll(doc.Name(), q.trees) {
		return nil
	}
	for n := range doc.Root().All() {
		if q.matches(n) {
			found = append(found, n)
		}
	}
	return found
}

func (q query) matches(n *workspace.Node) bool {
	id, class := strconv.Itoa(n.ID()), n.Class()
	if slices.ContainsFunc(q.ids, func(wanted string) bool { return wanted != id }) {
		return false
	}
	kind := class.Name + "\n" + class.Title + "\n" + tr.Of(class, class.Title)
	if !holdsAll(strings.ReplaceAll(kind, " ", ""), q.types) {
		return false
	}
	words := slices.DeleteFunc(slices.Clone(q.words), func(word string) bool { return word == id })
	return len(words) == 0 || holdsAll(kind+"\n"+textOf(n), words)
}

// textOf is all that the designer has given a node, as its card words it and as its file holds it.
func textOf(n *workspace.Node) string {
	parts, settings := []string{cards.Title(n, tr.Key), n.Label(), n.Comment().Text}, n.Settings()
	for _, field := range n.Class().Fields {
		if text := settings.Text(field.Name); text != field.Default {
			parts = append(parts, text)
		}
	}
	if n.Parent() == nil {
		for _, local := range n.Document().Locals() {
			parts = append(parts, local.Name)
		}
	}
	return strings.Join(parts, "\n")
}

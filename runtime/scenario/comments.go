package scenario

import (
	"regexp"
	"strings"

	"github.com/tailscale/hujson"
)

// comments holds the texts of a file's comments by the index of their step, or under -1 for those outside any.
type comments map[int][]string

var comment = regexp.MustCompile(`//[^\n]*|/\*(?s:.*?)\*/`)

func commentsIn(root *hujson.Value) comments {
	found, stepOf := comments{}, map[*hujson.Value]int{}
	if steps := root.Find("/steps"); steps != nil {
		if list, ok := steps.Value.(*hujson.Array); ok {
			for i := range list.Elements {
				for v := range list.Elements[i].All() {
					stepOf[v] = i + 1
				}
			}
		}
	}
	for v := range root.All() {
		var inner hujson.Extra
		switch value := v.Value.(type) {
		case *hujson.Object:
			inner = value.AfterExtra
		case *hujson.Array:
			inner = value.AfterExtra
		}
		for _, extra := range []hujson.Extra{v.BeforeExtra, inner, v.AfterExtra} {
			for _, text := range comment.FindAll(extra, -1) {
				found[stepOf[v]-1] = append(found[stepOf[v]-1], strings.Fields(strings.TrimSuffix(string(text[2:]), "*/"))...)
			}
		}
	}
	return found
}

func (c comments) addTo(s *Scenario) {
	for i, words := range c {
		note := &s.Note
		if i >= 0 && i < len(s.Steps) {
			note = &s.Steps[i].Note
		}
		*note = strings.TrimSpace(*note + " " + strings.Join(words, " "))
	}
}

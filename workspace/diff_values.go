package workspace

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// changedValues lists what twins say differently.
func (d *treeDiffer) changedValues(old, n *Node) (values []ChangedValue) {
	note := func(title diag.Text, was, is string) {
		if unixLines(was) != unixLines(is) {
			values = append(values, d.value(d.in(title), was, is))
		}
	}
	if old.class.Name != n.class.Name {
		note(diag.Say("Type"), d.classTitle(old), d.classTitle(n))
	}
	note(diag.Say("Prefab"), d.in(linkWords(old.link)), d.in(linkWords(n.link)))
	if hasOwnContent(old) || hasOwnContent(n) {
		if values = append(values, d.changedFields(old, n)...); !old.isHollow() && !n.isHollow() {
			note(diag.Say("Enabled"), d.yesNo(!old.switchedOff()), d.yesNo(!n.switchedOff()))
		}
	}
	if hasOwnComment(old) || hasOwnComment(n) {
		values = append(values, d.changedComment(old.comment, n.comment)...)
	}
	if n.parent != nil && hasLastingID(old) && hasLastingID(n) && !n.IsAttachment() {
		note(diag.Say("Id"), strconv.Itoa(old.id), strconv.Itoa(n.id))
	}
	return values
}

func (w diffWords) changedComment(old, now Comment) []ChangedValue {
	facts := func(c Comment) outlined {
		return outlined{facts: []outlinedFact{{diag.Say("Name"), c.label}, {diag.Say("Comment"), c.Text}, {diag.Say("Colour"), c.Background}, {diag.Say("Silenced"), c.silenced}}}
	}
	return w.changedFacts(facts(old), facts(now))
}

// hasOwnContent reports whether a node's settings are its file's, and not a prefab's.
func hasOwnContent(n *Node) bool {
	if n.IsAttachment() {
		n = n.parent
	}
	return !n.follows && !n.isHollow()
}

func hasOwnComment(n *Node) bool { return !n.follows || n.source != nil || n.commented }

func linkWords(link PrefabLink) diag.Text {
	switch {
	case link.Name == "":
		return diag.Text{}
	case link.Overridden:
		return diag.Say("overrides %s", prefabTitle(link))
	}
	return diag.Say("follows %s", prefabTitle(link))
}

func (w diffWords) yesNo(on bool) string {
	if on {
		return w.in(diag.Say("yes"))
	}
	return w.in(diag.Say("no"))
}

// comparedFields lists the fields of both nodes, with stand-ins for the attributes that the catalog lacks.
func comparedFields(old, n *Node) []*meta.Field {
	all := slices.Clone(n.class.Fields)
	for _, f := range slices.Concat(n.fields, old.fields) {
		lost := old.class.Field(f.name) != nil && old.class.Name != n.class.Name // the change of type says that
		if !lost && !slices.ContainsFunc(all, func(known *meta.Field) bool { return known.Name == f.name }) {
			title, _ := meta.ParamName(f.name)
			all = append(all, &meta.Field{Name: f.name, Title: title, Kind: meta.TextField})
		}
	}
	return all
}

func (d *treeDiffer) changedFields(old, n *Node) (values []ChangedValue) {
	if old.class == n.class && slices.Equal(old.fields, n.fields) && n.class.Field(targetField) == nil {
		return nil
	}
	for _, f := range comparedFields(old, n) {
		if f.Name == xField || f.Name == yField || f.Stage == meta.ExportOnly || d.sameField(old, n, f) {
			continue
		}
		was, is := d.fieldWords(old, f), d.fieldWords(n, f)
		if was == is { // the words leave out what differs
			was, is = strings.TrimPrefix(old.written().Text(f.Name), meta.Self+"."), strings.TrimPrefix(n.written().Text(f.Name), meta.Self+".")
		}
		title := f.Title
		if n.class.Custom == nil && n.class.Field(f.Name) != nil {
			title = d.translate(title)
		}
		v := d.value(cmp.Or(title, f.Name), was, is)
		v.Field = f.Name
		values = append(values, v)
	}
	return values
}

func (d *treeDiffer) sameField(old, n *Node, f *meta.Field) bool {
	was, is := old.Settings(), n.Settings()
	a, b := was.Text(f.Name), is.Text(f.Name)
	switch {
	case old.isHollow() || n.isHollow(): // all that is known is what the other says
		return cmp.Or(a, f.Default) == f.Default && cmp.Or(b, f.Default) == f.Default
	case old.class.Name != n.class.Name && old.class.Field(f.Name) == nil:
		return b == f.Default || !is.Applies(f)
	case old.class == n.class && !was.Applies(f) && !is.Applies(f): // the inspector shows it in neither
		return true
	case f.Kind == meta.StateField && (old.Target() != nil || n.Target() != nil):
		return n.Target() != nil && d.twins[n.Target()] == old.Target() && old.Target() != nil
	case unixLines(a) == unixLines(b) || old.written().Text(f.Name) == n.written().Text(f.Name):
		return true
	case f.Kind == meta.FlagField:
		return was.Flag(f.Name) == is.Flag(f.Name)
	case f.Kind == meta.OperandField: // 1 and 1.0 are one value
		x, xErr := was.Operand(f.Name)
		y, yErr := is.Operand(f.Name)
		return xErr == nil && yErr == nil && x.Form == meta.Constant && y.Form == meta.Constant && x.String() == y.String()
	}
	return false
}

func (d *treeDiffer) fieldWords(n *Node, f *meta.Field) string {
	s := n.Settings()
	switch own := n.class.Field(f.Name); {
	case n.isHollow():
		return d.in(diag.Say("(as in the prefab)"))
	case own == nil:
		return plainOperand(s.Text(f.Name))
	case own.Kind == meta.StateField && n.Target() != nil:
		return d.title(n.Target())
	case own.Kind == meta.StateField && s.Text(f.Name) == meta.NoState:
		return ""
	case own.Kind == meta.FlagField:
		return d.yesNo(s.Flag(f.Name))
	case own.Kind == meta.EffectsField:
		var effects []string
		for _, effect := range n.Effects() {
			if effect.Text(leftField) != "" {
				effects = append(effects, d.phrase(effect))
			}
		}
		return strings.Join(effects, "; ")
	default:
		if _, err := s.Operand(f.Name); own.Kind == meta.OperandField && err != nil {
			return plainOperand(s.Text(f.Name))
		}
		return s.FieldPhrase(own, d.translate)
	}
}

// phrase is that of a card, but spells out the arguments of a call that does not resolve.
func (w diffWords) phrase(s meta.Settings) string {
	phrase := s.Phrase(w.translate)
	for _, f := range s.Class.Fields {
		if short := s.FieldPhrase(f, w.translate); f.Kind == meta.OperandField && strings.HasSuffix(short, "(…)") {
			phrase = strings.Replace(phrase, short, plainOperand(s.Text(f.Name)), 1)
		}
	}
	return phrase
}

// qualified matches a string, a constant's type, or the type, owner and class before a name.
var qualified = regexp.MustCompile(`"[^"]*"|const [\pL\w:<>]+ |(?:static )?(?:[\pL\w:<>]+ )?(@?[\pL\w]+)\.(?:[\pL\w]+::)+`)

// plainOperand words an operand without knowing any types.
func plainOperand(text string) string {
	if text == meta.UnsetText {
		return ""
	}
	return qualified.ReplaceAllStringFunc(text, func(found string) string {
		switch owner := qualified.FindStringSubmatch(found)[1]; {
		case found[0] == '"':
			return found
		case owner == "", owner == meta.Self, owner == meta.KeyOwner:
			return ""
		default:
			return fmt.Sprint(owner, ".")
		}
	})
}

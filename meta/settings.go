package meta

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Settings gives typed access to the fields of one node or attachment, wherever
// their text is kept.
type Settings struct {
	Class *Class
	Scope Scope
	// Lookup returns a field's text, and false if the node does not give it.
	Lookup func(name string) (string, bool)
	// Term, if set, returns the term of a field whose text is [TermText].
	Term func(name string) *Term
}

// Text returns a field's text, or its default. It is empty for an unset operand.
func (s Settings) Text(name string) string {
	field := s.Class.Field(name)
	text, ok := s.Lookup(name)
	switch {
	case field == nil:
	case !ok:
		return field.Default
	case field.Kind == ChoiceField:
		text, _, _ = strings.Cut(text, ":") // old files add the choice's number
	case text == UnsetText:
		return ""
	}
	return text
}

// Flag returns the value of a FlagField.
func (s Settings) Flag(name string) bool { return isTrue(s.Text(name)) }

// Applies reports whether a field means anything under the node's other settings.
func (s Settings) Applies(field *Field) bool { return field.When == nil || field.When(s) }

// Exports reports whether an exported node lists the field, provided that it is
// set. behaviac drops some operands that do not apply, and keeps others.
func (s Settings) Exports(field *Field) bool {
	switch {
	case field.Stage == SourceOnly:
		return false
	case field.Extension:
		return s.Text(field.Name) != field.Default
	case s.Class.Family == Attachments && field.Name == "Opr1":
		return does(Compares, Computes)(s)
	case s.Class.Family == Attachments, s.Class.Reactive:
		return s.Applies(field)
	}
	return true
}

// Operand parses an OperandField. A constant takes the type of the field that
// it is compared with or assigned to.
func (s Settings) Operand(name string) (Operand, error) {
	text := s.Text(name)
	var term *Term
	if text == TermText && s.Term != nil {
		term = s.Term(name)
	}
	var want *Type
	isConstant := strings.HasPrefix(text, "const ") || term != nil && term.Type != ""
	if field := s.Class.Field(name); field != nil && (field.Like != "" || field.Type != nil) && isConstant {
		want = s.ConstantType(field)
	}
	if term != nil {
		return s.Scope.Resolve(term, want)
	}
	return s.Scope.Parse(text, want)
}

// likeType returns the type that another field imposes on this one, or nil.
func (s Settings) likeType(field *Field) *Type {
	like, err := s.Operand(field.Like)
	switch {
	case err != nil || like.Form == Unset || like.Type.Kind == KindVoid:
		return nil
	case field.Need == NeedVector:
		return VectorOf(like.Type)
	case s.Class.Family == Conditions || s.Class.Family == Transitions:
		return like.Type.plain() // as the designer spells it there
	}
	return like.Type
}

// ConstantType returns the type of a new constant for the field, or nil if that
// depends on a field that is not set.
func (s Settings) ConstantType(field *Field) *Type {
	switch field.Need {
	case NeedInteger:
		return Int
	case NeedNumber, NeedDuration, NeedFloat:
		return Float
	case NeedStatus:
		return Status
	case NeedTreeName:
		return String
	case NeedType:
		return field.Type
	case NeedPlace:
		return Vector
	case NeedSame, NeedVector:
		return s.likeType(field)
	}
	return nil
}

// Fits says why an operand cannot stand in a field, or returns nil if it can.
// It looks at the operand's form and type, and not at its arguments.
func (s Settings) Fits(field *Field, o Operand) error {
	assigned := field.Assigned != nil && field.Assigned(s)
	isTask := o.Form == Call && o.Method.Task
	switch {
	case o.Form == Unset:
		return nil
	case o.Form == Constant && field.Forms&Constant == 0:
		return diag.Say("a constant cannot be used here")
	case o.Form == Call && (field.Forms&Call == 0 || assigned):
		return diag.Say("a method cannot be used here")
	case o.Form == Variable && field.Forms&Variable == 0:
		return diag.Say("a variable cannot be used here")
	case assigned && o.Variable.Readonly:
		return diag.Say("%s is read-only", o.Variable.Name)
	case isTask && field.Need != NeedTask:
		return diag.Say("%s is a task, which cannot be called", o.Method.Name)
	case !isTask && field.Need == NeedTask:
		return diag.Say("%s is not a task", o.Phrase())
	}
	return s.fitsType(field, o)
}

func (s Settings) fitsType(field *Field, o Operand) error {
	kind := o.Type.Kind
	switch need := field.Need; {
	case need == NeedNothing, need == NeedTask:
		return nil
	case kind == KindVoid:
		return diag.Say("%s returns nothing", o.Phrase())
	case need == NeedInteger && !kind.IsInteger():
		return diag.Say("a whole number is needed, but %s has the type %s", o.Phrase(), o.Type.Name)
	case (need == NeedNumber || need == NeedDuration) && !kind.IsNumber():
		return diag.Say("a number is needed, but %s has the type %s", o.Phrase(), o.Type.Name)
	case need == NeedPlace:
		if _, isPoint := o.Type.Axes(); !isPoint && !kind.IsReference() {
			return diag.Say("a point, an object or an agent is needed, but %s has the type %s", o.Phrase(), o.Type.Name)
		}
		return nil
	case need == NeedValue, need == NeedInteger, need == NeedNumber, need == NeedDuration:
		return nil
	}
	want := s.ConstantType(field)
	if field.Param != nil && field.Param.Writes && o.Type.Accepts(want) {
		return nil
	}
	comparesAgents := field.Like != "" && want != nil && want.Kind == KindAgent && o.Type.Accepts(want) && s.Class.Field(field.Like).compared(s)
	if want == nil || want.Accepts(o.Type) || comparesAgents || s.Flag("CastRight") && want.Casts(o.Type) {
		return nil
	}
	return diag.Say("the type %s is needed, but %s has the type %s", want.Name, o.Phrase(), o.Type.Name)
}

func (f *Field) compared(s Settings) bool { return f.Assigned == nil || !f.Assigned(s) }

var placeholder = regexp.MustCompile(`\{\w+\}`)

const (
	secondsLabel      = "{Time} s"
	millisecondsLabel = "{Time} ms"
)

// Phrase words the node for its card: "hp < 20", "Wait 1.5 s". A node that has
// nothing set is worded by its title. translate gets each piece of catalog
// text, and may be nil.
func (s Settings) Phrase(translate func(string) string) string {
	if translate == nil {
		translate = func(text string) string { return text }
	}
	if s.Class.Custom != nil {
		return s.customPhrase(translate)
	}
	for _, label := range s.Class.Labels {
		if label.When != nil && !label.When(s) {
			continue
		}
		said, missing := false, false
		phrase := placeholder.ReplaceAllStringFunc(translate(label.Text), func(name string) string {
			field := s.Class.Field(strings.Trim(name, "{}"))
			if field == nil {
				return name
			}
			word := s.FieldPhrase(field, translate)
			if word == "" {
				missing = true
				return "?"
			}
			said = said || field.Kind != ChoiceField
			return word
		})
		if said || !missing {
			return phrase
		}
		break
	}
	return translate(s.Class.Title)
}

// customPhrase words a custom node as a call if it has one argument. Several
// would be hard to tell apart without their names, which a card has room for.
func (s Settings) customPhrase(translate func(string) string) string {
	if len(s.Class.Fields) != 1 {
		return s.Class.Title
	}
	return s.Class.Title + "(" + cmp.Or(s.FieldPhrase(s.Class.Fields[0], translate), "?") + ")"
}

// FieldPhrase words one field, and is empty if the field is not set. An operand
// that does not resolve is worded by the name in its text.
func (s Settings) FieldPhrase(field *Field, translate func(string) string) string {
	text := s.Text(field.Name)
	if choice, ok := field.Choice(text); ok {
		return translate(choice.Title)
	}
	if field.Kind != OperandField || text == "" {
		return text
	}
	o, err := s.Operand(field.Name)
	switch {
	case err != nil:
		return unresolvedPhrase(text)
	case o.Form == Call && s.Class.Field("Prototype") == field:
		return o.Method.Phrase()
	case o.Form == Call && s.Class.Field("Method") == field:
		return actionPhrase(o)
	case o.Form != Constant:
		return o.Phrase()
	case field.Need == NeedTreeName:
		return o.Value.Bare()
	case o.Type.Same(Status):
		return translate(o.Phrase())
	case field.Need == NeedDuration && o.Type.Kind.IsNumber():
		if ms := o.Value.Float(); ms >= 1000 {
			return strings.Replace(translate(secondsLabel), "{Time}", FloatValue(Float, ms/1000).String(), 1)
		}
		return strings.Replace(translate(millisecondsLabel), "{Time}", o.Phrase(), 1)
	}
	return o.Phrase()
}

func unresolvedPhrase(text string) string {
	if rest, ok := strings.CutPrefix(text, "const "); ok {
		_, literal, _ := strings.Cut(rest, " ")
		return literal
	}
	end := strings.IndexAny(text+"[", "([")
	_, name := splitName(text[:end])
	if strings.HasPrefix(text[end:], "(") {
		return name + "(…)"
	}
	return name
}

package preview

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// Mode is the way in which a stub answers.
type Mode string

// The modes.
const (
	// Automatic leaves the answer to the stage, or else to the preview's own guess.
	Automatic Mode = ""
	// Fixed always gives Value.
	Fixed Mode = "fixed"
	// Sequence gives the items of Value in turn, one for each call, and then starts over.
	Sequence Mode = "sequence"
	// Timed gives Running for Milliseconds, and then Value.
	Timed Mode = "timed"
	// Random picks an item of Value. For a number, an item may be a range: "1..6".
	Random Mode = "random"
	// Ask has the run wait for the designer's answer.
	Ask Mode = "ask"
)

// Stub says how a method, game task or custom node answers.
type Stub struct {
	Mode Mode `json:"mode"`
	// Value is a literal, or several with commas between them.
	Value        string `json:"value,omitempty"`
	Milliseconds int    `json:"ms,omitempty"`
}

// usualAction takes a few ticks, so that there is something to watch.
var usualAction = Stub{Mode: Timed, Value: "Success", Milliseconds: 300}

// Modes lists those that fit a result.
func Modes(result *meta.Type) []Mode {
	if result.Same(meta.Status) {
		return []Mode{Automatic, Fixed, Sequence, Timed, Random, Ask}
	}
	return []Mode{Automatic, Fixed, Sequence, Random, Ask}
}

// NewStub returns a stub that is a good start for a result.
func NewStub(mode Mode, result *meta.Type) Stub {
	choices := Choices(result)
	switch {
	case mode == Automatic, mode == Ask:
		return Stub{Mode: mode}
	case mode == Timed:
		return Stub{Mode: Timed, Value: usualAction.Value, Milliseconds: 1000}
	case mode == Random && result.Kind.IsNumber():
		return Stub{Mode: Random, Value: "0..100"}
	case len(choices) == 0:
		return Stub{Mode: mode, Value: meta.Zero(result).Exact()}
	case mode == Fixed:
		return Stub{Mode: Fixed, Value: choices[0]}
	case result.Same(meta.Status):
		choices = choices[:2]
	}
	return Stub{Mode: mode, Value: strings.Join(choices, ", ")}
}

// Choices lists the literals of a type that has few. It is nil for any other.
func Choices(t *meta.Type) (literals []string) {
	switch {
	case t.Same(meta.Status):
		return []string{"Success", "Failure", "Running"}
	case t.Kind == meta.KindBool:
		return []string{"true", "false"}
	case t.Kind.IsReference():
		return []string{"stand-in", "null"}
	case t.Kind == meta.KindEnum:
		for _, item := range t.Enum.Items {
			literals = append(literals, item.Name)
		}
	}
	return literals
}

// Parse reads a literal as a designer may type it: a string needs no quotes, an enum's
// item goes by its title too, and any word but null is a reference to a stand-in.
func Parse(t *meta.Type, literal string) (meta.Value, error) {
	literal = strings.TrimSpace(literal)
	switch {
	case t.Kind.IsReference() && literal != "null" && literal != "":
		return meta.ReferenceValue(t, literal), nil
	case t.Kind == meta.KindString && !strings.HasPrefix(literal, `"`):
		return meta.StringValue(literal), nil
	case t.Same(meta.Status):
		for _, status := range []runtime.Status{runtime.Success, runtime.Failure, runtime.Running} {
			if strings.EqualFold(status.String(), literal) {
				return statusValue(status), nil
			}
		}
	}
	value, err := meta.ParseValue(t, literal)
	if err != nil && t.Kind == meta.KindEnum {
		for _, item := range t.Enum.Items {
			if strings.EqualFold(item.Name, literal) || strings.EqualFold(item.Title(), literal) {
				return meta.IntValue(t, int64(item.Number)), nil
			}
		}
	}
	return value, err
}

func statusValue(status runtime.Status) meta.Value { return meta.IntValue(meta.Status, int64(status)) }

// Check says why the stub cannot answer with a result of a type.
func (s Stub) Check(result *meta.Type) error {
	_, err := s.spans(result)
	return err
}

// span is an item of a stub. Its ends are the same unless it is a range.
type span struct{ least, most meta.Value }

func (s Stub) spans(result *meta.Type) (spans []span, err error) {
	items := []string{s.Value}
	switch {
	case s.Mode == Automatic, s.Mode == Ask:
		return nil, nil
	case s.Mode == Timed && !result.Same(meta.Status):
		return nil, diag.Say("only what returns a status can be Running")
	case s.Milliseconds < 0:
		return nil, diag.Say("the time cannot be negative")
	case s.Mode == Sequence, s.Mode == Random:
		items = split(s.Value)
	}
	spans = make([]span, len(items))
	for i, item := range items {
		least, most, isRange := strings.Cut(item, "..")
		if !isRange || s.Mode != Random || !result.Kind.IsNumber() {
			least, most = item, item
		}
		if spans[i].least, err = Parse(result, least); err != nil {
			return nil, err
		}
		if spans[i].most, err = Parse(result, most); err != nil {
			return nil, err
		}
	}
	return spans, nil
}

// split cuts at the commas, Chinese ones too, that are outside quotes and braces.
func split(list string) (items []string) {
	start, depth, quoted := 0, 0, false
	for i, r := range list {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '{':
			depth++
		case r == '}':
			depth--
		case depth == 0 && (r == ',' || r == '，'):
			items, start = append(items, list[start:i]), i+len(string(r))
		}
	}
	return append(items, list[start:])
}

func (s span) draw(random *rand.Rand) meta.Value {
	t := s.least.Type()
	switch {
	case s.least.Equal(s.most):
		return s.least
	case t.Kind.IsFloat():
		part := random.Float64()
		return meta.FloatValue(t, s.least.Float()*(1-part)+s.most.Float()*part)
	case s.least.Float() > s.most.Float():
		s.least, s.most = s.most, s.least
	}
	width := min(uint64(s.most.Int()-s.least.Int()), math.MaxUint64-1)
	return meta.IntValue(t, s.least.Int()+int64(random.Uint64N(width+1)))
}

package revision

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// Value restates a value as one of a type of the new meta, and reports whether it fits that.
func (r *Revision) Value(v meta.Value, want *meta.Type) (meta.Value, bool) {
	old := v.Type()
	switch {
	case old.Kind == meta.KindEnum && heir(r, old.Enum) == want.Enum && want.Enum != nil:
		item := heir(r, old.Enum.Item(v.Text()))
		if item == nil {
			return meta.Value{}, false
		}
		restated, err := meta.ParseValue(want, item.Name)
		return restated, err == nil
	case old.Kind == meta.KindStruct && want.Kind == meta.KindStruct && heir(r, old.Struct) == want.Struct:
		fields := slices.Clone(meta.Zero(want).Items())
		for i, from := range origins(r, old.Struct.Fields, want.Struct.Fields) {
			if from < 0 {
				continue
			}
			if restated, fits := r.Value(v.Items()[from], want.Struct.Fields[i].Type); fits {
				fields[i] = restated
			}
		}
		return meta.ListValue(want, fields...), true
	case old.Kind == meta.KindVector && want.Kind == meta.KindVector:
		items := make([]meta.Value, len(v.Items()))
		for i, item := range v.Items() {
			var fits bool
			if items[i], fits = r.Value(item, want.Item); !fits {
				return meta.Value{}, false
			}
		}
		return meta.ListValue(want, items...), true
	case old == want:
		return v, true
	}
	restated, err := meta.ParseValue(want, v.Exact())
	return restated, err == nil && old.Kind != meta.KindStruct
}

// origins gives, for each of the new list, its place in the old one, or -1.
func origins[T any](r *Revision, old, now []*T) []int {
	places := make([]int, len(now))
	for i, item := range now {
		places[i] = slices.IndexFunc(old, func(was *T) bool { return heir(r, was) == item })
	}
	return places
}

// Dropped is an argument that a call can no longer take.
type Dropped struct {
	Method, Param string
	// Phrase words the argument.
	Phrase string
}

// Restater restates the operands of one tree.
type Restater struct {
	*Revision
	// Locals gives what each local of the tree has become.
	Locals map[*meta.Member]*meta.Member
	// Dropped grows with each operand.
	Dropped []Dropped
}

// Operand returns an operand's text under the new meta, and whether that is another.
// One that names something deleted is left as it is, for the checks to report.
func (s *Restater) Operand(o meta.Operand) (text string, changed bool) {
	count := len(s.Dropped)
	restated, ok := s.restate(o, nil)
	if !ok {
		s.Dropped = s.Dropped[:count]
		return "", false
	}
	text = restated.String()
	return text, text != o.String()
}

// restate gives a constant the wanted type, if there is one.
func (s *Restater) restate(o meta.Operand, want *meta.Type) (_ meta.Operand, ok bool) {
	if o.Form == meta.Unset {
		return o, true
	}
	if want == nil || want.Kind == meta.KindAnyItem || want.Kind == meta.KindAnyVector {
		want = s.Type(o.Type)
	}
	switch {
	case o.Form == meta.Variable:
		return s.variable(o)
	case o.Form == meta.Call:
		return s.call(o)
	case want == nil:
		return o, false
	case o.Form == meta.Record:
		return s.record(o, want)
	}
	value, fits := s.Value(o.Value, want)
	return meta.ConstantOf(value), fits
}

func (s *Restater) member(old *meta.Member) *meta.Member {
	if old.Local {
		return s.Locals[old]
	}
	return heir(s.Revision, old)
}

// owner restates the part before the member's name. declarer is nil for a local or a key.
func (s *Restater) owner(o meta.Operand, declarer *meta.Agent) (_ meta.Operand, ok bool) {
	if !s.probing {
		if o.Class = heir(s.Revision, o.Class); declarer != nil {
			o.Class = declarer
		}
	}
	switch {
	case o.Via != nil:
		if o.Via = s.member(o.Via); o.Via == nil {
			return o, false
		}
		o.Owner = o.Via.Name
	case o.Owner != meta.Self && o.Owner != meta.KeyOwner:
		instance := heir(s.Revision, s.Old.Instance(o.Owner))
		if instance == nil {
			return o, false
		}
		o.Owner = instance.Name
	}
	return o, o.Class != nil
}

func (s *Restater) variable(o meta.Operand) (_ meta.Operand, ok bool) {
	if o.Variable = s.member(o.Variable); o.Variable == nil || o.Variable.Type.Kind == meta.KindUnknown {
		return o, false
	}
	if o.Type = o.Variable.Type; o.Index != nil {
		index, ok := s.restate(*o.Index, nil)
		if !ok || o.Type.Kind != meta.KindVector {
			return o, false
		}
		o.Type, o.Index = o.Type.Item, &index
	}
	return s.owner(o, o.Variable.Owner)
}

func (s *Restater) call(o meta.Operand) (_ meta.Operand, ok bool) {
	old := o
	if o.Method = heir(s.Revision, old.Method); o.Method == nil {
		return o, false
	}
	o.Type, o.Args = o.Method.Result, make([]meta.Operand, len(o.Method.Params))
	kept := make([]bool, len(old.Args))
	for i, from := range origins(s.Revision, old.Method.Params, o.Method.Params) {
		p := o.Method.Params[i]
		if o.Args[i] = meta.ConstantOf(p.DefaultValue()); from < 0 {
			continue
		}
		arg, ok := s.restate(old.Args[from], p.Type)
		// Only a parameter of another type drops its argument. What else is wrong with one is for the checks.
		if was := s.Type(old.Method.Params[from].Type); was == nil || was.Same(p.Type) {
			if !ok {
				return o, false
			}
		} else if !ok || arg.Form != meta.Unset && !p.Type.Accepts(arg.Type) {
			continue
		}
		o.Args[i], kept[from] = arg, true
	}
	for i, arg := range old.Args {
		if !kept[i] {
			s.Dropped = append(s.Dropped, Dropped{o.Method.Name, old.Method.Params[i].Name, arg.Phrase()})
		}
	}
	return s.owner(o, o.Method.Owner)
}

func (s *Restater) record(o meta.Operand, want *meta.Type) (_ meta.Operand, ok bool) {
	if want.Kind != meta.KindStruct || heir(s.Revision, o.Type.Struct) != want.Struct {
		return o, false
	}
	fields := make([]meta.Operand, len(want.Struct.Fields))
	for i, from := range origins(s.Revision, o.Type.Struct.Fields, want.Struct.Fields) {
		t := want.Struct.Fields[i].Type
		if fields[i] = meta.ConstantOf(meta.Zero(t)); from < 0 {
			continue
		}
		if field, ok := s.restate(o.Args[from], t); ok {
			fields[i] = field
		} else if o.Args[from].Form != meta.Constant {
			return o, false
		}
	}
	return meta.RecordOf(want, fields), true
}

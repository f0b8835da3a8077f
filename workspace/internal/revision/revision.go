// Package revision changes a copy of a meta while knowing which declaration came
// from which, and so can restate anything that was written for the old one. Renames,
// changed parameters and the search for usages all rest on that.
package revision

import (
	"regexp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Revision is a meta before and after a change.
type Revision struct {
	Old, New *meta.Meta
	// Problems are those that linking finds in New.
	Problems diag.List
	// Followers are the declarations of Old that named one whose name has changed.
	Followers []Declaration

	// heirs maps each declaration of Old to that of New, or to nil if it is deleted.
	heirs map[any]any
	// before holds the old declaration of each that survives.
	before map[*meta.About]Declaration
	// probing leaves out the declaring type's name in operands, which is no use of that type.
	probing bool
}

// Make applies change to a linked copy of m, and has the copy's own references follow.
func Make(m *meta.Meta, path string, change func(*meta.Meta) error) (*Revision, error) {
	r, err := begin(m, path)
	if err == nil {
		err = change(r.New)
	}
	if err != nil {
		return nil, err
	}
	r.finish()
	return r, r.validate()
}

// Probe renames one declaration to a name that nothing has. Whatever the revision then restates is a usage of it.
func Probe(m *meta.Meta, path string, declared *meta.About) (*Revision, error) {
	r, err := begin(m, path)
	if err != nil {
		return nil, err
	}
	for about, old := range r.before {
		if old.About == declared {
			about.Name += "_probed_"
		}
	}
	r.probing = true
	r.finish()
	return r, nil
}

func begin(m *meta.Meta, path string) (*Revision, error) {
	copied, err := meta.Parse(path, m.Bytes())
	if err != nil {
		return nil, err
	}
	r := &Revision{Old: m, New: copied, heirs: map[any]any{}, before: map[*meta.About]Declaration{}}
	olds := declarations(m)
	for i, d := range declarations(copied) {
		r.heirs[olds[i].self], r.before[d.About] = nil, olds[i]
	}
	return r, nil
}

func (r *Revision) finish() {
	all := declarations(r.New)
	for _, d := range all {
		if old, survives := r.before[d.About]; survives {
			r.heirs[old.self] = d.self
		}
	}
	for _, d := range all {
		r.followNames(d)
	}
	_ = r.New.Link() // the workspace lists the problems of the meta that it takes up
	for _, d := range all {
		r.followDefault(d)
	}
	r.Problems = r.New.Link() // custom nodes have their defaults in their classes
}

// heir returns what a declaration has become: nil if it is deleted, and itself if it is built in.
func heir[T any](r *Revision, old *T) *T {
	found, declared := r.heirs[old]
	if !declared {
		return old
	}
	now, _ := found.(*T)
	return now
}

// Matters reports whether anything written for the old meta may have to be restated.
func (r *Revision) Matters() bool {
	for _, d := range declarations(r.New) {
		old, survives := r.before[d.About]
		if survives && (d.Name != old.Name || d.spelling() != old.spelling() || !r.sameParts(old, d)) {
			return true
		}
	}
	return false
}

// sameParts compares what is written by position or in full: parameters, and the fields of a struct.
func (r *Revision) sameParts(old, now Declaration) bool {
	return slices.EqualFunc(old.parts, now.parts, func(a, b *meta.About) bool { return r.before[b].About == a })
}

// TypeName returns what a type is now called, or the name itself if it has gone or is not declared.
func (r *Revision) TypeName(name string) string {
	if old, now := r.typeAbout(r.Old.Type(name)); now != nil && now.Name != old.Name {
		return now.Name
	}
	return name
}

// BlackboardName is like TypeName, for a blackboard.
func (r *Revision) BlackboardName(name string) string {
	if now := heir(r, r.Old.Blackboard(name)); now != nil {
		return now.Name
	}
	return name
}

// MethodName is like TypeName, for a method of an agent type, which may be nil.
func (r *Revision) MethodName(agent *meta.Agent, name string) string {
	if agent != nil && heir(r, agent.Method(name)) != nil {
		return heir(r, agent.Method(name)).Name
	}
	return name
}

// Node returns what a custom node has become, or nil.
func (r *Revision) Node(old *meta.Node) *meta.Node { return heir(r, old) }

// Param returns what a parameter has become, or nil.
func (r *Revision) Param(old *meta.Param) *meta.Param { return heir(r, old) }

// Method returns what a method has become, or nil.
func (r *Revision) Method(old *meta.Method) *meta.Method { return heir(r, old) }

// typeAbout returns the declaration of a type and of its heir. now is nil for one that is deleted.
func (r *Revision) typeAbout(t *meta.Type) (old, now *meta.About) {
	switch {
	case t.Enum != nil && heir(r, t.Enum) != nil:
		return &t.Enum.About, &heir(r, t.Enum).About
	case t.Struct != nil && heir(r, t.Struct) != nil:
		return &t.Struct.About, &heir(r, t.Struct).About
	case t.Agent != nil && heir(r, t.Agent) != nil:
		return &t.Agent.About, &heir(r, t.Agent).About
	}
	return nil, nil
}

// Type returns what a type has become, or nil if it is deleted.
func (r *Revision) Type(old *meta.Type) *meta.Type {
	switch _, now := r.typeAbout(old); {
	case now != nil:
		return r.New.Type(now.Name)
	case old.Kind == meta.KindVector && r.Type(old.Item) != nil:
		return meta.VectorOf(r.Type(old.Item))
	case old.Kind == meta.KindVector, old.Enum != nil, old.Struct != nil, old.Agent != nil:
		return nil
	}
	return old
}

// respell keeps the C++ around a type's name: "const Point&", "vector<Guard*>".
func (r *Revision) respell(spelling string) string {
	t := r.Old.Type(spelling)
	for t.Kind == meta.KindVector {
		t = t.Item
	}
	old, now := r.typeAbout(t)
	if now == nil || now.Name == old.Name {
		return spelling
	}
	if at := regexp.MustCompile(`(^|[ <])(` + regexp.QuoteMeta(old.Name) + `)($|[ >*&])`).FindStringSubmatchIndex(spelling); at != nil {
		return spelling[:at[4]] + now.Name + spelling[at[5]:]
	}
	return strings.Replace(r.Old.Type(spelling).Spelling(), old.Name, now.Name, 1)
}

// followNames leaves alone whatever the change itself has set.
func (r *Revision) followNames(d Declaration) {
	old, survives := r.before[d.About]
	if survives && d.Name != old.Name && d.DisplayName == old.Name {
		d.DisplayName = d.Name
	}
	if d.Name != "" && (!survives || d.Name != old.Name) {
		d.followOwnName(old)
	}
	if !survives || d.refers == nil || *d.refers != *old.refers {
		return
	}
	if _, isBlackboard := d.self.(*meta.Blackboard); isBlackboard {
		*d.refers = r.BlackboardName(*d.refers)
	} else {
		*d.refers = r.respell(*d.refers)
	}
	if *d.refers != *old.refers {
		r.Followers = append(r.Followers, old)
	}
}

func (r *Revision) followDefault(d Declaration) {
	old, survives := r.before[d.About]
	if !survives || d.initial == nil || *d.initial != *old.initial || *d.initial == "" {
		return
	}
	if *d.initial = r.Default(r.Old.Type(old.spelling()), r.New.Type(d.spelling()), *d.initial); *d.initial != *old.initial {
		r.Followers = append(r.Followers, old)
	}
}

// Default restates a variable's first value. One that no longer fits its type becomes empty.
func (r *Revision) Default(old, now *meta.Type, literal string) string {
	value, err := meta.ParseBare(old, literal)
	if err != nil || now.Kind == meta.KindUnknown {
		return literal
	}
	restated, fits := r.Value(value, now)
	switch {
	case !fits:
		return ""
	case restated.Bare() == value.Bare():
		return literal
	}
	return restated.Bare()
}

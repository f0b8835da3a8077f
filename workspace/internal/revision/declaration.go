package revision

import (
	"go/token"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Declaration is anything in a meta that has a name.
type Declaration struct {
	*meta.About
	// Holder is the full name of the declaration that it is part of, if any.
	Holder string

	// self points to the declaration as what it is.
	self any
	// refers is its type, base or parent, and initial its default.
	refers, initial *string
	// parts are its parameters or a struct's fields.
	parts []*meta.About
	// rivals lists the declarations, its own among them, that cannot share a name. It is valid once the meta is linked.
	rivals func() []*meta.About
}

// FullName returns the name as `espalier rename` takes it.
func (d Declaration) FullName() string { return strings.TrimPrefix(d.Holder+"::"+d.Name, "::") }

func (d Declaration) spelling() string {
	if d.refers == nil {
		return ""
	}
	return *d.refers
}

// Find returns the declarations that have a full name. Types come first.
func Find(m *meta.Meta, fullName string) (found []Declaration) {
	for _, d := range declarations(m) {
		if d.FullName() == fullName {
			found = append(found, d)
		}
	}
	return found
}

func abouts[T any](list []T, about func(T) *meta.About) []*meta.About {
	all := make([]*meta.About, len(list))
	for i, item := range list {
		all[i] = about(item)
	}
	return all
}

func ofMember(v *meta.Member) *meta.About { return &v.About }

func ofParam(p *meta.Param) *meta.About { return &p.About }

// lister collects declarations. Two copies of a meta give theirs in the same order.
type lister struct {
	*meta.Meta
	all []Declaration
}

// group adds declarations that are each other's rivals.
func (l *lister) group(holder string, list []Declaration, more func() []*meta.About) {
	for _, d := range list {
		d.Holder, d.rivals = holder, func() []*meta.About {
			own := abouts(list, func(d Declaration) *meta.About { return d.About })
			if more != nil {
				own = append(own, more()...)
			}
			return own
		}
		l.all = append(l.all, d)
	}
}

func each[T any](list []T, declare func(T) Declaration) []Declaration {
	all := make([]Declaration, len(list))
	for i, item := range list {
		all[i] = declare(item)
	}
	return all
}

func variable(v *meta.Member) Declaration {
	return Declaration{About: &v.About, self: v, refers: &v.Spelling, initial: &v.Default}
}

func (l *lister) params(holder string, params []*meta.Param) {
	l.group(holder, each(params, func(p *meta.Param) Declaration {
		return Declaration{About: &p.About, self: p, refers: &p.Spelling, initial: &p.Default}
	}), nil)
}

func declarations(m *meta.Meta) []Declaration {
	l := &lister{Meta: m}
	l.group("", slices.Concat(
		each(m.Enums, func(e *meta.Enum) Declaration { return Declaration{About: &e.About, self: e} }),
		each(m.Structs, func(s *meta.Struct) Declaration {
			return Declaration{About: &s.About, self: s, refers: &s.Base, parts: abouts(s.Fields, ofMember)}
		}),
		each(m.Agents, func(a *meta.Agent) Declaration { return Declaration{About: &a.About, self: a, refers: &a.Base} }),
	), nil)
	l.group("", each(m.Blackboards, func(b *meta.Blackboard) Declaration { return Declaration{About: &b.About, self: b, refers: &b.Base} }), nil)
	l.group("", each(m.Instances, func(i *meta.Instance) Declaration { return Declaration{About: &i.About, self: i, refers: &i.Class} }),
		func() []*meta.About { return []*meta.About{{Name: meta.Self}} })
	l.group("", each(m.Nodes, func(n *meta.Node) Declaration {
		return Declaration{About: &n.About, self: n, refers: &n.Agent, parts: abouts(n.Params, ofParam)}
	}), nil)
	for _, e := range m.Enums {
		l.group(e.Name, each(e.Items, func(i *meta.Item) Declaration { return Declaration{About: &i.About, self: i} }), nil)
	}
	for _, s := range m.Structs {
		l.group(s.Name, each(s.Fields, variable), nil)
	}
	for _, a := range m.Agents {
		l.agent(a)
	}
	for _, b := range m.Blackboards {
		l.group(b.Name, each(b.Keys, func(k *meta.Key) Declaration { return variable(&k.Member) }), func() (kin []*meta.About) {
			for _, other := range m.Blackboards {
				if other.Is(b) || b.Is(other) {
					kin = append(kin, abouts(other.Keys, func(k *meta.Key) *meta.About { return &k.About })...)
				}
			}
			return kin
		})
	}
	for _, n := range m.Nodes {
		l.params(n.Name, n.Params)
	}
	return l.all
}

func (l *lister) agent(a *meta.Agent) {
	ofKin := func(list func(*meta.Agent) []*meta.About) func() []*meta.About {
		return func() (kin []*meta.About) {
			for _, other := range l.Agents {
				if other.Is(a) || a.Is(other) {
					kin = append(kin, list(other)...)
				}
			}
			return kin
		}
	}
	l.group(a.Name, each(a.Members, variable), ofKin(func(a *meta.Agent) []*meta.About { return abouts(a.Members, ofMember) }))
	l.group(a.Name, each(a.Methods, func(m *meta.Method) Declaration {
		return Declaration{About: &m.About, self: m, refers: &m.Spelling, parts: abouts(m.Params, ofParam)}
	}), ofKin(func(a *meta.Agent) []*meta.About {
		return abouts(append(a.AllMethods(), a.Methods...), func(m *meta.Method) *meta.About { return &m.About })
	}))
	for _, method := range a.Methods {
		l.params(a.Name+"::"+method.Name, method.Params)
	}
}

// followOwnName keeps up the attributes that repeat a name. old is zero for a new declaration.
func (d Declaration) followOwnName(old Declaration) {
	namespace := d.Name[:max(strings.LastIndex(d.Name, "::"), 0)]
	switch self := d.self.(type) {
	case *meta.Enum:
		self.Namespace = namespace
	case *meta.Struct:
		self.Namespace = namespace
	case *meta.Item:
		if self.NativeName == "" || old.About == nil {
			self.NativeName = d.Name
		} else if prefix, ok := strings.CutSuffix(self.NativeName, old.Name); ok {
			self.NativeName = prefix + d.Name
		}
	}
}

// validate looks only at what is new or changed, since real files are untidy in ways that must not block an edit.
func (r *Revision) validate() error {
	for _, d := range declarations(r.New) {
		old, survives := r.before[d.About]
		var err error
		if !survives || d.Name != old.Name {
			err = r.checkName(d)
		}
		retyped := !survives || d.spelling() != old.spelling()
		if err == nil && retyped {
			err = r.checkReference(d)
		}
		if b, ok := d.self.(*meta.Blackboard); ok && err == nil && retyped {
			err = r.checkParent(b)
		}
		if err == nil && d.initial != nil && (retyped || *d.initial != *old.initial) {
			_, err = meta.ParseBare(r.New.Type(d.spelling()), *d.initial)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckName says why a word cannot name a declaration, or returns nil.
func CheckName(name string) error {
	if !token.IsIdentifier(name) && !token.IsKeyword(name) {
		return diag.Say("%q cannot be a name; use letters, digits and underscores, and no digit first", name)
	}
	return nil
}

func (r *Revision) checkName(d Declaration) error {
	words, builtIn := []string{d.Name}, false
	switch d.self.(type) {
	case *meta.Enum, *meta.Struct, *meta.Agent:
		words, builtIn = strings.Split(d.Name, "::"), meta.New().Type(d.Name).Kind != meta.KindUnknown
	}
	for _, word := range words {
		if CheckName(word) != nil {
			return CheckName(d.Name)
		}
	}
	if builtIn || slices.ContainsFunc(d.rivals(), func(rival *meta.About) bool { return rival != d.About && rival.Name == d.Name }) {
		return diag.Say("the name %s is taken", d.Name)
	}
	return nil
}

// IsValueType reports whether a variable can have the type.
func IsValueType(t *meta.Type) bool {
	if t.Kind == meta.KindVector {
		return IsValueType(t.Item)
	}
	return t.Kind >= meta.KindBool && t.Kind <= meta.KindAgent
}

func (r *Revision) checkReference(d Declaration) error {
	spelling := d.spelling()
	t, fits := r.New.Type(spelling), spelling == ""
	switch d.self.(type) {
	case *meta.Blackboard:
		fits = fits || r.New.Blackboard(spelling) != nil
	case *meta.Agent, *meta.Node:
		fits = fits || t.Agent != nil
	case *meta.Instance:
		fits = t.Agent != nil
	case *meta.Struct:
		fits = fits || t.Struct != nil
	case *meta.Method:
		fits = fits || t == meta.Void || IsValueType(t)
	case *meta.Member, *meta.Param:
		fits = IsValueType(t)
	}
	if !fits {
		return diag.Say("the type %s of %s is not declared", spelling, d.Name)
	}
	return nil
}

// checkParent refuses a parent whose keys would hide those of a blackboard or its descendants.
func (r *Revision) checkParent(b *meta.Blackboard) error {
	for _, heir := range r.New.Blackboards {
		for _, key := range heir.Keys {
			if heir.Is(b) && b.Parent.Key(key.Name) != nil {
				return diag.Say("%s and %s both have a key %s", heir.Name, b.Base, key.Name)
			}
		}
	}
	return nil
}

package host

import (
	"iter"
	"maps"
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Class is an agent type as it runs: on a Go struct, or as a stub.
type Class struct {
	Agent *meta.Agent
	// Go is the struct's type; nil for a stub.
	Go reflect.Type
	// Properties and Methods are in the order of the agent type's AllMembers and
	// AllMethods, so an index found on a type holds for its subclasses too.
	Properties []*Property
	Methods    []*Method
	// Stored lays out the properties that the runtime keeps for each agent. It is
	// nil if there are none; for a stub it stands in for the struct.
	Stored *Template

	binding         *Binding
	fields, methods []goMember
	actions         []*Binding
	embedded        map[*Class]uintptr
}

// IsStub reports whether the class has no Go struct.
func (c *Class) IsStub() bool { return c.Go == nil }

// Object returns the pointer to the game's struct at self, or nil for a stub.
func (c *Class) Object(self Pointer) any {
	if c.IsStub() {
		return nil
	}
	return c.binding.Object(self)
}

// Bases yields the offset of each bound struct that the class's own embeds.
func (c *Class) Bases() iter.Seq[uintptr] { return maps.Values(c.embedded) }

// Home says which block holds a property.
type Home uint8

// The homes.
const (
	InSelf Home = iota
	InStored
	InStatics
	// InAccessors is a property that has a getter, and perhaps a setter, but no address.
	InAccessors
)

// Property is where a class keeps a member.
type Property struct {
	Member         *meta.Member
	Shape          *Shape
	Home           Home
	Offset         uintptr
	Getter, Setter *Method
	// Field is the Go name of the field that holds it, if one does.
	Field string
	// Locked is set if the game does not let trees write the property.
	Locked bool
	// Problem says why the property cannot be used, if it cannot.
	Problem error
}

func (ts *Types) fillClass(c *Class) {
	if c.IsStub() {
		c.Stored = &Template{}
	} else {
		ts.findEmbedded(c)
		b := c.binding.withInherited(ts.agentBinding)
		c.fields, c.methods, c.actions = b.fields(), b.methods(), b.Actions
	}
	for _, member := range c.Agent.AllMembers() {
		p := &Property{Member: member}
		if c.IsStub() || member.Static || !ts.bindProperty(c, p) {
			ts.storeProperty(c, p)
		}
		c.Properties = append(c.Properties, p)
	}
	if c.Stored != nil {
		c.Stored.Finish()
	}
	for _, declared := range c.Agent.AllMethods() {
		c.Methods = append(c.Methods, ts.method(c, declared))
	}
}

func (ts *Types) agentBinding(t reflect.Type) *Binding {
	if class := ts.byGoType[reflect.PointerTo(t)]; class != nil {
		return class.binding
	}
	return nil
}

func (ts *Types) findEmbedded(c *Class) {
	c.embedded = map[*Class]uintptr{}
	for _, f := range directFields(c.Go) {
		if base := ts.byGoType[reflect.PointerTo(f.Type)]; base != nil && f.Anonymous {
			c.embedded[base] = f.Offset
		}
	}
}

// bindProperty looks for a member on the Go struct. It reports false for a
// custom property that is not there, which the runtime must store.
func (ts *Types) bindProperty(c *Class, p *Property) bool {
	name := p.Member.Name
	if m, ok := find(c.fields, name); ok {
		p.Field, p.Offset, p.Locked = m.field.Name, m.field.Offset, m.Readonly
		p.Shape, p.Problem = ts.bound(p.Member.Type, m.field.Type)
	} else if getter, ok := findGetter(c.methods, name); ok && serves(c.methods, getter, p.Member) {
		ts.bindAccessors(c, p, getter)
	} else if p.Member.Custom {
		return false
	} else {
		p.Problem = diag.Say("the Go type %s has no exported field or getter for it", c.Go.String())
	}
	if p.Problem != nil {
		p.Problem = diag.Say("property %s: %s", name, diag.Because(p.Problem))
	}
	return true
}

// serves reports whether a getter of a member's name stands for it. Trees expect to write
// a custom property, so a method that merely shares its name must not take it over.
func serves(methods []goMember, getter goMember, member *meta.Member) bool {
	setter, _ := setterOf(methods, getter.method)
	return !member.Custom || member.Readonly || getter.Readonly || setter.Name != ""
}

func (ts *Types) bindAccessors(c *Class, p *Property, getter goMember) {
	p.Home, p.Getter = InAccessors, ts.bindMethod(c, &meta.Method{Result: p.Member.Type}, getter.method)
	p.Shape, p.Problem = p.Getter.Result, p.Getter.Problem
	setter, mismatch := setterOf(c.methods, getter.method)
	if !getter.Readonly && !p.Member.Readonly {
		p.Problem = Join(p.Problem, mismatch)
	}
	if p.Locked = getter.Readonly; setter.Name != "" && p.Problem == nil {
		p.Setter = ts.bindMethod(c, &meta.Method{Result: meta.Void, Params: []*meta.Param{{Type: p.Member.Type}}}, setter)
		p.Problem = p.Setter.Problem
	}
}

func (ts *Types) storeProperty(c *Class, p *Property) {
	first, err := p.Member.DefaultValue()
	if err != nil {
		p.Problem = diag.Say("the default of %s: %s", p.Member.Name, diag.Because(err))
		return
	}
	value := ts.Constant(first)
	p.Shape = value.Shape
	switch {
	case p.Member.Static:
		key := staticKey{member: p.Member}
		if p.Member.Custom {
			key.agent = c.Agent
		}
		if _, ok := ts.statics[key]; !ok {
			ts.statics[key] = ts.Statics.AddVariable(value)
		}
		p.Home, p.Offset = InStatics, ts.statics[key]
	case c.IsStub():
		p.Offset = c.Stored.AddVariable(value)
	default:
		if c.Stored == nil {
			c.Stored = &Template{}
		}
		p.Home, p.Offset = InStored, c.Stored.AddVariable(value)
	}
}

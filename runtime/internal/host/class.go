package host

import (
	"reflect"
	"strings"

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

	embedded map[*Class]uintptr
}

// IsStub reports whether the class has no Go struct.
func (c *Class) IsStub() bool { return c.Go == nil }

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
	// Problem says why the property cannot be used, if it cannot.
	Problem error
}

func (ts *Types) fillClass(c *Class) {
	if c.IsStub() {
		c.Stored = &Template{}
	} else {
		ts.findEmbedded(c)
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
	if f, ok := findField(c.Go, name); ok {
		p.Offset = f.Offset
		p.Shape, p.Problem = ts.bound(p.Member.Type, f.Type)
	} else if getter, ok := findMethod(c.Go, name, "Get"+name); ok && c.Agent.Method(getter.Name) == nil {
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

func (ts *Types) bindAccessors(c *Class, p *Property, getter reflect.Method) {
	p.Home, p.Getter = InAccessors, ts.bindMethod(&meta.Method{Result: p.Member.Type}, getter)
	if p.Shape, p.Problem = p.Getter.Result, p.Getter.Problem; p.Problem != nil {
		return
	}
	if setter, ok := findMethod(c.Go, "Set"+p.Member.Name); ok {
		p.Setter = ts.bindMethod(&meta.Method{Result: meta.Void, Params: []*meta.Param{{Type: p.Member.Type}}}, setter)
		if p.Problem = p.Setter.Problem; p.Problem == nil && p.Setter.Params[0].Shape != p.Shape {
			p.Problem = diag.Say("its getter and setter have different Go types")
		}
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

// directFields lists the fields, promoted ones too, that lie inside the struct
// itself, with offsets from its start.
func directFields(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
next:
	for _, f := range reflect.VisibleFields(t) {
		outer := t
		for _, i := range f.Index[:len(f.Index)-1] {
			f.Offset += outer.Field(i).Offset
			if outer = outer.Field(i).Type; outer.Kind() != reflect.Struct {
				continue next
			}
		}
		fields = append(fields, f)
	}
	return fields
}

// similar lets a tree's max_hp be a Go struct's MaxHP.
func similar(goName, name string) bool {
	return strings.EqualFold(strings.ReplaceAll(goName, "_", ""), strings.ReplaceAll(name, "_", ""))
}

// findField returns the exported field whose tag or name is name, or else the
// first whose name is similar.
func findField(t reflect.Type, name string) (found reflect.StructField, ok bool) {
	for _, f := range directFields(t) {
		tagged, _, _ := strings.Cut(f.Tag.Get("espalier"), ",")
		switch {
		case !f.IsExported():
		case tagged == name, tagged == "" && f.Name == name:
			return f, true
		case tagged == "" && !ok && similar(f.Name, name):
			found, ok = f, true
		}
	}
	return found, ok
}

func findMethod(t reflect.Type, names ...string) (reflect.Method, bool) {
	t = reflect.PointerTo(t)
	for _, name := range names {
		if method, ok := t.MethodByName(name); ok {
			return method, true
		}
		for method := range t.Methods() {
			if similar(method.Name, name) {
				return method, true
			}
		}
	}
	return reflect.Method{}, false
}

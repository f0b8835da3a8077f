package meta

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// Meta declares the types of a game. After changing its declarations, call
// [Meta.Link]. A linked Meta that nobody changes is safe for concurrent use.
type Meta struct {
	Enums       []*Enum
	Structs     []*Struct
	Agents      []*Agent
	Instances   []*Instance
	Nodes       []*Node
	Blackboards []*Blackboard

	path     string
	file     *xmlfile.File
	types    map[string]*Type // by every name that a type goes by
	declared []*Type
	classes  map[string]*Class // of Nodes, by short and by source name

	instances   *index[*Instance]
	blackboards *index[*Blackboard]
}

// About is what every declaration has.
type About struct {
	// Name is the full name, with "::" between namespaces.
	Name        string
	DisplayName string
	Description string
	// Go is set on what a Go game has declared.
	Go GoBinding

	source *xmlfile.Element
}

// Line returns the line of the meta file that declares it, or 0 if it was not read from one.
func (a *About) Line() int {
	if a.source == nil {
		return 0
	}
	return a.source.Line
}

// GoBinding names the Go code behind a declaration, so that generated code can name it too.
type GoBinding struct {
	// Package and Name give the import path and name of a Go type: that of an
	// agent, enum, struct or node, or the state of a method with a life cycle.
	Package, Name string
	// Field holds a member, or a parameter of a node or of a method with a life cycle.
	Field string
	// Getter and Setter reach a member that is no field.
	Getter, Setter string
	// Method carries out a simple method.
	Method string
	// Type is the Go type of a member, parameter or result, with whole import
	// paths: "int32", "[]*example.com/game.Guard".
	Type string
}

// Title returns the name to show a designer.
func (a *About) Title() string { return cmp.Or(a.DisplayName, a.Name) }

// Info returns the About of whichever declaration embeds it.
func (a *About) Info() *About { return a }

// Origin says who made a type.
type Origin struct {
	// Customized is set on a type that was created in the designer.
	Customized bool
	// Implemented is set on a type that programmers wrote by hand.
	Implemented bool
}

// Enum is an enumeration.
type Enum struct {
	About
	Origin
	Namespace string
	Items     []*Item

	items *index[*Item]
}

// Item is one value of an enum. Its Name is how trees write it.
type Item struct {
	About
	// NativeName is how generated code writes the item.
	NativeName string
	// Declared is the item's number as the file gives it; negative or empty if it gives none.
	Declared string
	// Number is set by Link: the declared number, or one more than the item before.
	Number int32
}

// Item returns the item with the given name, or nil.
func (e *Enum) Item(name string) *Item { return e.items.find(e.Items, name) }

// Struct is a record type.
type Struct struct {
	About
	Origin
	Namespace string
	Base      string
	// ByReference is set on an engine object that trees only pass around.
	ByReference bool
	// Fields includes the inherited ones.
	Fields []*Member
}

// Agent is a type of thing that runs trees.
type Agent struct {
	About
	Origin
	Base string
	// OldName is the name before a rename, which trees may still use.
	OldName string
	// Static is set on a class that inherits nothing, not even the built-in methods.
	Static bool
	// Members and Methods hold only what this type declares.
	Members []*Member
	Methods []*Method

	// Parent is set by Link; it is nil for a type with no base.
	Parent *Agent

	// These hold what the type declares and does not inherit.
	members map[string]*Member
	methods map[string]*Method
}

// Member is a variable: a property of an agent, a field of a struct, a local of a tree or a key of a blackboard.
type Member struct {
	About
	// Spelling is the type as the file declares it.
	Spelling string
	// Default is a literal; a string has no quotes here.
	Default string
	// Min and Max are optional literals that bound what the inspector accepts.
	Min, Max string
	// Custom is set on a property that the runtime stores, because the game's type has no such field.
	Custom                   bool
	Static, Public, Readonly bool
	// Silenced is the code of a warning that is not given for the variable. It is not exported.
	Silenced string
	// Local is set on a local of a tree.
	Local bool

	// Type and Owner are set by Link. Owner is nil for all but a property.
	Type  *Type
	Owner *Agent
	// Key is set by Link on the member that is part of a key.
	Key *Key

	place int
}

// Place returns a property's index in its owner's [Agent.AllMembers].
func (v *Member) Place() int { return v.place }

// Method is something that an agent can do, or, if Task is set, the name and
// parameters of a task or event.
type Method struct {
	About
	// Spelling is the result's type as the file declares it.
	Spelling             string
	Params               []*Param
	Static, Public, Task bool
	// Placeholder is set on a method made in the editor that the game does not have yet.
	Placeholder bool

	// Result and Owner are set by Link.
	Result *Type
	Owner  *Agent

	place int
}

// Place returns the method's index in its owner's [Agent.AllMethods].
func (m *Method) Place() int { return m.place }

// Param is a parameter of a method.
type Param struct {
	About
	// Spelling is the type as the file declares it.
	Spelling        string
	Out, Ref, Const bool
	// Default, Min and Max are optional literals for the inspector.
	Default, Min, Max string

	// Type and Writes are set by Link. Writes says that the method can change its argument.
	Type   *Type
	Writes bool
}

// Instance is a named agent that any tree can refer to.
type Instance struct {
	About
	Class string
}

// Agent returns the agent type with the given name or former name, or nil.
func (m *Meta) Agent(name string) *Agent {
	if t := m.types[name]; t != nil {
		return t.Agent
	}
	return nil
}

// Instance returns the instance with the given name, or nil.
func (m *Meta) Instance(name string) *Instance { return m.instances.find(m.Instances, name) }

// Member returns the property with the given name, own or inherited, or nil.
func (a *Agent) Member(name string) *Member {
	for ; a != nil; a = a.Parent {
		if member := a.members[name]; member != nil {
			return member
		}
	}
	return nil
}

// Method returns the method with the given name, own, inherited or built in, or nil.
func (a *Agent) Method(name string) *Method {
	for declarer := a; declarer != nil; declarer = declarer.Parent {
		if method := declarer.methods[name]; method != nil {
			return method
		}
	}
	if a.Static {
		return nil
	}
	return rootAgent.methods[name]
}

// AllMembers lists the properties, those of ancestors first.
func (a *Agent) AllMembers() []*Member {
	var all []*Member
	if a.Parent != nil {
		all = a.Parent.AllMembers()
	}
	for _, member := range a.Members {
		if a.members[member.Name] == member {
			all = append(all, member)
		}
	}
	return all
}

// AllMethods lists the methods: the built-in ones, those of ancestors, then its own.
func (a *Agent) AllMethods() []*Method {
	var all []*Method
	if a.Parent != nil {
		all = a.Parent.AllMethods()
	} else if !a.Static {
		all = slices.Clone(rootAgent.Methods)
	}
	for _, method := range a.Methods {
		if a.methods[method.Name] == method && !method.IsBuiltin() {
			all = append(all, method)
		}
	}
	return all
}

// Is reports whether the type is ancestor or derives from it.
func (a *Agent) Is(ancestor *Agent) bool {
	for ; a != nil; a = a.Parent {
		if a.Name == ancestor.Name {
			return true
		}
	}
	return ancestor.Name == RootAgent
}

// DefaultValue returns the variable's first value.
func (v *Member) DefaultValue() (Value, error) { return ParseBare(v.Type, v.Default) }

// DefaultValue returns the argument that a new call has: Default, or else the nearest to zero in its range.
func (p *Param) DefaultValue() Value {
	if v, err := ParseBare(p.Type, p.Default); err == nil && p.Default != "" {
		return v
	}
	return p.Range().Initial(p.Type)
}

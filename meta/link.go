package meta

import (
	"maps"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Link resolves the names by which declarations refer to each other, and lists
// what is wrong with them. The meta can be used whatever it finds: a cycle is
// cut, and of two declarations with one name the first counts.
func (m *Meta) Link() diag.List {
	l := linker{Meta: m, visits: map[*About]visit{}, bulks: map[*About]bulk{}, nodes: indexOf(m.Nodes)}
	l.index()
	m.instances, m.blackboards = indexOf(m.Instances), indexOf(m.Blackboards)
	for _, enum := range m.Enums {
		number(enum)
		enum.items = indexOf(enum.Items)
	}
	for _, s := range m.Structs {
		l.linkStruct(s)
	}
	for _, a := range m.Agents {
		l.linkAgent(a)
	}
	for _, instance := range m.Instances {
		if m.Agent(instance.Class) == nil {
			l.report(diag.Warning, "unknown-type", &instance.About, diag.Say("the type %s of %s is not declared", instance.Class, instance.Name))
		}
	}
	for _, b := range m.Blackboards {
		l.linkBlackboard(b)
	}
	m.classes = map[string]*Class{}
	for _, n := range m.Nodes {
		if l.linkNode(n); n.Class != nil {
			m.classes[n.Class.Name], m.classes[n.Class.SourceName()] = n.Class, n.Class
		}
	}
	l.checkValues()
	return l.problems
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

type linker struct {
	*Meta
	visits   map[*About]visit
	bulks    map[*About]bulk
	nodes    *index[*Node]
	problems diag.List
}

func (l *linker) report(severity diag.Severity, code string, at *About, message diag.Text) {
	l.problems = append(l.problems, diag.Diagnostic{Severity: severity, Code: code, File: l.path, Line: at.Line(), Message: message})
}

func (l *linker) index() {
	l.types, l.declared = map[string]*Type{}, nil
	alias := func(name string, t *Type) {
		if name != "" && l.types[name] == nil {
			l.types[name] = t
		}
	}
	for _, p := range primitives {
		alias(p.Name, p.Type)
		alias(p.dotNet, p.Type)
	}
	for _, t := range []*Type{Status, Vector, Object} {
		alias(t.Name, t)
		alias(t.DotNet(), t)
	}
	builtin := maps.Clone(l.types)
	declare := func(at *About, t *Type) {
		switch t.Name = at.Name; {
		case builtin[t.Name] != nil: // files list EBTStatus and IList as if they were their own
		case t.Name == "":
			l.report(diag.Error, "unnamed", at, diag.Say("a type has no name"))
		case l.types[t.Name] != nil:
			l.report(diag.Warning, "duplicate", at, diag.Say("%s is declared twice; the first counts", t.Name))
		default:
			l.types[t.Name], l.declared = t, append(l.declared, t)
		}
	}
	for _, enum := range l.Enums {
		declare(&enum.About, &Type{Kind: KindEnum, Enum: enum})
	}
	for _, s := range l.Structs {
		kind := KindStruct
		if s.ByReference {
			kind = KindObject
		}
		declare(&s.About, &Type{Kind: kind, Struct: s})
	}
	for _, a := range l.Agents {
		declare(&a.About, &Type{Kind: KindAgent, Agent: a})
	}
	alias(RootAgent, &Type{Kind: KindAgent, Name: RootAgent, Agent: rootAgent})
	alias(l.types[RootAgent].DotNet(), l.types[RootAgent])
	for _, t := range l.declared {
		alias(t.DotNet(), t)
		if t.Agent != nil {
			alias(t.Agent.OldName, t)
		}
	}
}

// number gives each item its number, as C does.
func number(enum *Enum) {
	next := int32(0)
	for _, item := range enum.Items {
		if declared, err := strconv.ParseInt(strings.TrimSpace(item.Declared), 10, 32); err == nil && declared >= 0 {
			next = int32(declared)
		}
		item.Number = next
		next++
	}
}

// resolve returns the type that a declaration spells, and warns if there is none.
func (l *linker) resolve(at *About, spelling string) *Type {
	t := l.Type(spelling)
	item := t
	for item.Kind == KindVector {
		item = item.Item
	}
	if item.Kind == KindUnknown {
		l.report(diag.Warning, "unknown-type", at, diag.Say("the type %s of %s is not declared", item.Name, at.Name))
	}
	return t
}

func (l *linker) linkStruct(s *Struct) {
	if l.visits[&s.About] != unvisited {
		return
	}
	l.visits[&s.About], l.bulks[&s.About] = visiting, bulk{1, len(s.Fields)}
	for _, field := range s.Fields {
		field.Type = l.resolve(&field.About, field.Spelling)
		if field.Type.Kind != KindStruct {
			continue
		}
		if l.visits[&field.Type.Struct.About] == visiting {
			l.report(diag.Error, "type-cycle", &field.About, diag.Say("the struct %s contains itself, through its field %s", s.Name, field.Name))
			field.Type = &Type{Name: field.Type.Name}
			continue
		}
		if l.linkStruct(field.Type.Struct); !l.mayHold(s, field) {
			field.Type = &Type{Name: field.Type.Name}
		}
	}
	l.visits[&s.About] = visited
}

func (l *linker) linkAgent(a *Agent) {
	if l.visits[&a.About] != unvisited {
		return
	}
	l.visits[&a.About] = visiting
	l.inherit(a)
	members, methods := a.inheritedCounts()
	for _, member := range a.Members {
		member.Owner, member.Type = a, l.resolve(&member.About, member.Spelling)
		if a.Member(member.Name) == nil {
			member.place, a.members[member.Name] = members, member
			members++
		}
	}
	for _, method := range a.Methods {
		l.linkMethod(a, method)
		if a.Method(method.Name) == nil {
			method.place, a.methods[method.Name] = methods, method
			methods++
		}
	}
	l.visits[&a.About] = visited
}

func (l *linker) inherit(a *Agent) {
	a.Parent, a.members, a.methods = nil, map[string]*Member{}, map[string]*Method{}
	if a.Static {
		return
	}
	switch base := l.Agent(a.Base); {
	case a.Base == "" || base == rootAgent:
	case base == nil:
		l.report(diag.Warning, "unknown-type", &a.About, diag.Say("the base type %s of %s is not declared", a.Base, a.Name))
	case l.visits[&base.About] == visiting:
		l.report(diag.Error, "type-cycle", &a.About, diag.Say("%s derives from itself", a.Name))
	default:
		if l.linkAgent(base); l.mayDerive(&a.About, &base.About) {
			a.Parent = base
		}
	}
}

func (a *Agent) inheritedCounts() (members, methods int) {
	if a.Parent != nil {
		members, methods = a.Parent.inheritedCounts()
		return members + len(a.Parent.members), methods + len(a.Parent.methods)
	} else if a.Static {
		return 0, 0
	}
	return 0, len(rootAgent.Methods)
}

func (l *linker) linkMethod(a *Agent, method *Method) {
	method.Owner, method.Result = a, Void
	if method.Spelling != "" {
		method.Result = l.resolve(&method.About, method.Spelling)
	}
	for _, p := range method.Params {
		l.linkParam(p)
	}
}

func (l *linker) linkParam(p *Param) {
	p.Type = l.resolve(&p.About, p.Spelling)
	byReference := p.Out || p.Ref || strings.HasSuffix(p.Spelling, "&")
	p.Writes = byReference && !p.Const && !strings.HasPrefix(p.Spelling, "const ")
}

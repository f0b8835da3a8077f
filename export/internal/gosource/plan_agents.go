package gosource

import (
	"go/token"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// agent is an agent type.
type agent struct {
	*meta.Agent
	*declaration
	// ours is set if the type's properties and binding are generated.
	ours bool
	// base is the type that its struct embeds, if any. Without one, it has all inherited members itself.
	base *agent
	// members holds the names of its fields and methods, inherited ones too.
	members    scope
	hand       handwritten
	properties []property
	methods    []*method
	// accessors are the getters and setters that the game has recorded.
	accessors []*method
	// gameMethods are to get skeletons.
	gameMethods []gameMethod
}

type property struct {
	field
	member *meta.Member
}

func (p *plan) planAgent(declared *meta.Agent) *agent {
	if i := slices.IndexFunc(p.agents, func(a *agent) bool { return a.Agent == declared }); i >= 0 {
		return p.agents[i]
	}
	a := &agent{Agent: declared, declaration: p.declarations[declared.Name], members: scope{}}
	a.ours = a.generated || a.pkg == "" && embeds(p.folder.types[a.name], companion(a.name, propertiesSuffix))
	baseName := ""
	if a.base = p.baseOf(a); a.base != nil {
		baseName = a.base.name
		maps.Copy(a.members, a.base.members)
	}
	if a.isLocal() {
		a.hand = p.folder.membersOf(a.name, baseName)
	}
	others := p.surveyFamily(a)
	p.planMethods(a, others)
	for _, member := range a.AllMembers() {
		switch {
		case a.base != nil && member.Owner != declared:
		case a.ours && p.needsField(a, member):
			a.properties = append(a.properties, property{p.newField(&member.About, member.Type, a.members, others), member})
		default:
			a.members[member.Go.Field], a.members[member.Go.Getter], a.members[member.Go.Setter] = true, true, true
			a.accessors = append(a.accessors, accessorsOf(member)...)
		}
	}
	p.planGameMethods(a)
	p.agents = append(p.agents, a)
	return a
}

// accessorsOf describes a property's getter and setter as the methods that they are.
func accessorsOf(member *meta.Member) (all []*method) {
	add := func(binding meta.GoBinding, result *meta.Type, params ...*meta.Param) {
		if binding.Method != "" {
			declared := &meta.Method{About: meta.About{Go: binding}, Result: result, Params: params}
			all = append(all, &method{Method: declared, goName: binding.Method, exists: true})
		}
	}
	add(meta.GoBinding{Method: member.Go.Getter, Type: member.Go.Type}, member.Type)
	add(meta.GoBinding{Method: member.Go.Setter}, meta.Void, &meta.Param{About: member.About, Type: member.Type})
	return all
}

// isLocal reports whether the struct is in the generated package, where methods can be added to it.
func (a *agent) isLocal() bool { return a.pkg == "" && a.name != "" }

func (p *plan) baseOf(a *agent) *agent {
	if a.Parent == nil || a.Parent.Name == meta.RootAgent {
		return nil
	}
	base := p.planAgent(a.Parent)
	switch spec := p.folder.types[a.name]; {
	case !a.ours:
	case base.name == "":
		p.warnOutOfReach(base.about)
		return nil
	case spec != nil && !embeds(spec, base.name):
		p.warn("go-base", spec.Pos(), diag.Say("%s derives from %s, but does not embed it", a.name, base.name),
			diag.Say("embed it, and export again"))
		return nil
	}
	return base
}

// surveyFamily looks at the types above and below an agent's. It reserves the names
// of those that are embedded, which would hide a member, and returns all their members' names.
func (p *plan) surveyFamily(a *agent) lookalikes {
	others := lookalikes{}
	for _, t := range p.types {
		relative := t.Agent
		if relative == nil || !relative.Is(a.Agent) && !a.Is(relative) {
			continue
		}
		if relative.Parent != nil && p.declarations[relative.Parent.Name] != nil {
			a.members[p.declarations[relative.Parent.Name].name] = true
		}
		for _, member := range relative.AllMembers() {
			others.add(member.Name)
		}
		for _, method := range relative.AllMethods() {
			others.add(method.Name)
		}
	}
	return others
}

// needsField reports whether a property lacks a home: the runtime stores some, and programmers may have written others.
func (p *plan) needsField(a *agent, member *meta.Member) bool {
	if member.Custom || member.Static || member.Go.Getter != "" || a.hand.hasProperty(member.Name) {
		return false
	}
	if recorded := member.Go.Field; recorded != "" {
		_, isByHand := a.hand.fields[recorded]
		last := p.folder.generated[companion(a.name, propertiesSuffix)]
		return !isByHand && (!a.hand.opaque || last == nil || hasField(last, recorded))
	}
	getter := a.hand.method(func(goName string) bool {
		isMethod := slices.ContainsFunc(a.methods, func(m *method) bool { return m.goName == goName })
		return !isMethod && (loose(goName) == loose(member.Name) || loose(goName) == loose("Get"+member.Name))
	})
	return getter == nil || getter.Type.Params.NumFields() > 0 || getter.Type.Results.NumFields() != 1
}

// position returns where programmers have declared the struct, if they have in this folder.
func (p *plan) position(a *agent) token.Pos {
	if spec := p.folder.types[a.name]; spec != nil && a.isLocal() {
		return spec.Pos()
	}
	return token.NoPos
}

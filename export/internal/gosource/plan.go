package gosource

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// plan says who declares each type and member, and what Go calls it.
type plan struct {
	meta   *meta.Meta
	folder *folder
	uses   []Use
	names  scope
	// These name what every package has.
	bindings, support, open, treeNames, anyAgent string
	// local holds the import paths by which the meta knows the generated package.
	local scope

	// types lists the meta's own, without repeats, and declarations has each by name.
	types        []*meta.Type
	declarations map[string]*declaration
	constants    map[*meta.Item]string
	structFields map[*meta.Member]field
	// agents lists bases before their subtypes.
	agents      []*agent
	nodes       []*node
	blackboards []blackboard

	warnings diag.List
}

// declaration is the Go type behind a type or node of the meta. Its name is
// empty if the generated package cannot name it.
type declaration struct {
	goType
	about *meta.About
	// lastName is the Go name that the last run gave it.
	lastName string
	// generated is set unless the type is the game's own.
	generated bool
}

func newPlan(m *meta.Meta, f *folder, uses []Use) *plan {
	p := &plan{
		meta: m, folder: f, uses: uses, names: maps.Clone(f.declared), local: scope{},
		declarations: map[string]*declaration{}, constants: map[*meta.Item]string{}, structFields: map[*meta.Member]field{},
	}
	p.bindings, p.support = claimOwn(p.names, "Bindings"), claimOwn(p.names, supportFunc)
	p.open, p.treeNames = claimOwn(p.names, openFunc), claimOwn(p.names, namesFunc)
	for name := range f.types {
		delete(p.names, name) // a hand-written type can stand for one of the meta's
	}
	p.types = slices.DeleteFunc(m.Types(), func(t *meta.Type) bool { return aboutOf(t) == nil })
	p.declareTypes()
	maps.Copy(p.names, f.declared)
	for _, axis := range meta.Vector.Struct.Fields {
		p.structFields[axis] = field{goName: axis.Go.Field, goType: p.typeOf(axis.Type)}
	}
	for _, t := range p.types {
		switch d := p.declarations[t.Name]; {
		case t.Kind == meta.KindEnum && d.generated:
			p.planItems(t.Enum, d)
		case t.Kind == meta.KindStruct:
			p.planStruct(t.Struct, d)
		case t.Kind == meta.KindAgent:
			p.planAgent(t.Agent)
		}
	}
	for _, n := range p.nodes {
		p.planNode(n)
	}
	p.planBlackboards()
	p.findOrphans()
	return p
}

// claimOwn names a function that every package has.
func claimOwn(names scope, name string) string { return names.claim(name, "Generated"+name) }

// aboutOf returns nil for a type that every meta has.
func aboutOf(t *meta.Type) *meta.About {
	switch {
	case t == meta.Status, t.Name == meta.RootAgent:
		return nil
	case t.Enum != nil:
		return &t.Enum.About
	case t.Struct != nil:
		return &t.Struct.About
	case t.Agent != nil:
		return &t.Agent.About
	}
	return nil
}

// declareTypes names first what has a Go name already, so that a new type never
// takes it. Of the rest, agents come first, since programmers name them most.
func (p *plan) declareTypes() {
	var all []*declaration
	for _, t := range p.types {
		d := &declaration{about: aboutOf(t), lastName: p.folder.last.types[t.Name]}
		if p.declarations[t.Name] = d; t.Agent != nil && t.Agent.OldName != "" && p.meta.Agent(t.Agent.OldName) == t.Agent {
			d.lastName = cmp.Or(d.lastName, p.folder.last.types[t.Agent.OldName])
		}
	}
	for _, agents := range []bool{true, false} {
		for _, t := range p.types {
			if agents == (t.Kind == meta.KindAgent) {
				all = append(all, p.declarations[t.Name])
			}
		}
	}
	for _, n := range p.meta.Nodes {
		if n.Class != nil {
			p.nodes = append(p.nodes, &node{Node: n, declaration: &declaration{about: &n.About, lastName: p.folder.last.nodes[n.Name]}})
			all = append(all, p.nodes[len(p.nodes)-1].declaration)
		}
	}
	all = slices.DeleteFunc(all, p.declareBound)
	for _, d := range all {
		if isExportedName(d.lastName) {
			d.name = p.names.claim(d.lastName)
		}
	}
	for _, d := range all {
		if d.name == "" {
			d.name = p.names.claim(exported(withoutNamespace(d.about.Name)), exported(d.about.Name))
		}
		d.generated = p.folder.types[d.name] == nil
	}
	p.anyAgent = p.names.claim("AnyAgent")
	for _, t := range p.types {
		if d := p.declarations[t.Name]; t.Kind == meta.KindAgent || t.Kind == meta.KindObject && p.isStruct(d) {
			d.prefix = "*"
		}
	}
}

// declareBound settles a type that the game has written into the meta, and reports
// whether it is one. That includes generated types, once the game has declared them back.
func (p *plan) declareBound(d *declaration) bool {
	binding := d.about.Go
	if binding.Name == "" {
		return false
	}
	t, ok := parseType(binding.Package + "." + binding.Name)
	switch {
	case !ok || t.prefix != "":
	case p.isLocal(t):
		p.local[t.pkg] = true
		d.name = p.names.claim(t.name)
		d.generated = p.folder.types[d.name] == nil
	case canName(p.folder.importPath, t):
		d.goType = t
	}
	return true
}

// isLocal goes by the folder's name too, since the module may be out of sight or have been renamed.
func (p *plan) isLocal(t goType) bool {
	f := p.folder
	isThere := f.types[t.name] != nil || f.generated[t.name] != nil
	dir, _ := filepath.Abs(f.dir) // reading the folder has done the same
	return t.pkg == f.importPath || isThere && path.Base(t.pkg) == filepath.Base(dir) || t.pkg == "main" && f.name == "main" && isThere
}

// isStruct reports whether an engine object is a struct, which is passed by pointer, and not an interface.
func (p *plan) isStruct(d *declaration) bool {
	if d.pkg == "" {
		spec := p.folder.types[d.name]
		if spec == nil {
			return false
		}
		_, is := spec.Type.(*ast.StructType)
		return is
	}
	// The meta tells only by how the game has used it.
	isBare := func(about meta.About) bool { return strings.TrimLeft(about.Go.Type, "[]") == d.pkg+"."+d.name }
	inMember := func(v *meta.Member) bool { return isBare(v.About) }
	inMethod := func(m *meta.Method) bool {
		return isBare(m.About) || slices.ContainsFunc(m.Params, func(p *meta.Param) bool { return isBare(p.About) })
	}
	return !slices.ContainsFunc(p.meta.Structs, func(s *meta.Struct) bool { return slices.ContainsFunc(s.Fields, inMember) }) &&
		!slices.ContainsFunc(p.meta.Agents, func(a *meta.Agent) bool {
			return slices.ContainsFunc(a.Members, inMember) || slices.ContainsFunc(a.Methods, inMethod)
		})
}

// declared returns a type that the game has recorded, as the generated package names it.
func (p *plan) declared(spelling string) (goType, bool) {
	t, ok := parseType(spelling)
	if ok && (p.local[t.pkg] || t.pkg != "" && t.pkg == p.folder.importPath) {
		t.pkg = ""
		return t, p.names[t.name]
	}
	return t, ok && canName(p.folder.importPath, t)
}

// standIn returns the nearest thing to a game's type that cannot be named.
func (p *plan) standIn(t *meta.Type, d *declaration) goType {
	if t.Kind == meta.KindEnum {
		return goType{name: "int32"}
	}
	if t.Kind == meta.KindStruct {
		p.warnOutOfReach(d.about)
	}
	return anyType
}

func (p *plan) warnOutOfReach(about *meta.About) {
	p.warn("go-out-of-reach", token.NoPos,
		diag.Say("generated code cannot name the Go type %s.%s of %s", about.Go.Package, about.Go.Name, about.Name),
		diag.Say("export the Go code into that type's own package"))
}

// warn reports at a place in hand-written code, or else at the folder.
func (p *plan) warn(code string, at token.Pos, message, fix diag.Text) {
	d := diag.Diagnostic{Severity: diag.Warning, Code: code, File: p.folder.dir, Message: message, Fix: fix}
	if at.IsValid() {
		position := p.folder.positions.Position(at)
		d.File, d.Line = position.Filename, position.Line
	}
	if !slices.ContainsFunc(p.warnings, func(other diag.Diagnostic) bool { return other.Error() == d.Error() }) {
		p.warnings = append(p.warnings, d)
	}
}

// The names that go with the struct of an agent or node end so.
const (
	propertiesSuffix = "Properties"
	paramsSuffix     = "Params"
	defaultsSuffix   = "Defaults"
	optionsSuffix    = "Options"
	bindingSuffix    = "Binding"
)

func companion(typeName, suffix string) string { return mapFirst(unicode.ToLower, typeName) + suffix }

// findOrphans reports the skeletons whose type has left the meta, and which no longer compile.
func (p *plan) findOrphans() {
	kept := scope{}
	for _, a := range p.agents {
		kept[a.name] = a.pkg == "" || kept[a.name]
	}
	for _, n := range p.nodes {
		kept[n.name] = n.pkg == "" || kept[n.name]
	}
	for _, name := range slices.Sorted(maps.Keys(p.folder.types)) {
		for _, suffix := range []string{propertiesSuffix, paramsSuffix} {
			spec, part := p.folder.types[name], companion(name, suffix)
			if embeds(spec, part) && !p.folder.declared[part] && !kept[name] {
				p.warn("go-orphan", spec.Pos(), diag.Say("%s is no longer in the meta, so %s is not generated", name, part),
					diag.Say("delete the type, or move its code to the one that replaces it"))
			}
		}
	}
}

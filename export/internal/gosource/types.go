package gosource

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// typesSource writes the enums and structs, and the generated parts of agents and nodes.
func (p *plan) typesSource() *source {
	s := p.folder.newSource(typesFile, generatedHeader)
	if p.folder.types[p.anyAgent] == nil {
		s.line("// %s holds a pointer to an agent of any type, or nil.\ntype %[1]s any\n", p.anyAgent)
	}
	for _, t := range p.types {
		switch d := p.declarations[t.Name]; {
		case !d.generated:
		case t.Kind == meta.KindEnum:
			p.writeEnum(s, t.Enum, d.name)
		case t.Kind == meta.KindStruct:
			p.writeStruct(s, t.Struct, d.name)
		case t.Kind == meta.KindObject:
			s.describe(d.name, "engine object", d.about)
			s.line("//\n// Trees only pass it around, so it can hold any pointer.\ntype %s any\n", d.name)
		}
	}
	for _, a := range p.agents {
		if a.ours {
			writeProperties(s, a)
			p.writeDefaults(s, a)
		}
	}
	for _, n := range p.nodes {
		if n.ours {
			s.line("// %s holds the parameters of %s, which embeds it.\ntype %[1]s struct {", companion(n.name, paramsSuffix), n.name)
			for _, f := range n.params {
				s.field(f)
			}
			s.line("}\n")
		}
	}
	return s
}

// items lists those that have a constant, which leaves out the repeats of a name.
func (p *plan) items(enum *meta.Enum) []*meta.Item {
	return slices.DeleteFunc(slices.Clone(enum.Items), func(item *meta.Item) bool { return p.constants[item] == "" })
}

func (p *plan) writeEnum(s *source, enum *meta.Enum, name string) {
	s.describe(name, "enum", &enum.About)
	s.line("type %s int32\n", name)
	items := p.items(enum)
	if len(items) == 0 {
		return
	}
	s.line("// The items of %s.\nconst (", name)
	for _, item := range items {
		s.remark(p.constants[item], &item.About)
		s.line("%s %s = %d", p.constants[item], name, item.Number)
	}
	s.line(")\n")
	if slices.ContainsFunc(p.folder.methods[name], isStringMethod) {
		return
	}
	self := receiver(name)
	s.line("// String returns the item's name in trees.\nfunc (%s %s) String() string {\nswitch %[1]s {", self, name)
	seen := map[int32]bool{}
	for _, item := range items {
		if !seen[item.Number] {
			s.line("case %s:\nreturn %q", p.constants[item], item.Name)
		}
		seen[item.Number] = true
	}
	s.line("}\nreturn %q + %s.Itoa(int(%s)) + \")\"\n}\n", name+"(", s.use("strconv"), self)
}

func isStringMethod(m *ast.FuncDecl) bool { return m.Name.Name == "String" }

func (p *plan) writeStruct(s *source, declared *meta.Struct, name string) {
	s.describe(name, "struct", &declared.About)
	s.line("type %s struct {", name)
	for _, member := range declared.Fields {
		if f, ok := p.structFields[member]; ok {
			s.field(f)
		}
	}
	s.line("}\n")
}

func writeProperties(s *source, a *agent) {
	s.line("// %s holds the properties of %s, which embeds it.\ntype %[1]s struct {", companion(a.name, propertiesSuffix), a.name)
	if a.base == nil && !slices.ContainsFunc(a.properties, func(v property) bool { return v.member.Type.Kind != meta.KindStruct }) {
		s.line("_ byte // agents are told apart by address, which empty structs can share")
	}
	for _, v := range a.properties {
		s.field(v.field)
	}
	s.line("}\n")
}

func (p *plan) writeDefaults(s *source, a *agent) {
	self := receiver(a.name)
	s.line("// %s gives the properties the first values that designers chose.\nfunc %[1]s(%s *%s) {", companion(a.name, defaultsSuffix), self, a.name)
	if a.base != nil && a.base.ours {
		s.line("%s(&%s.%s)", companion(a.base.name, defaultsSuffix), self, a.base.name)
	}
	for _, v := range a.properties {
		first, err := v.member.DefaultValue()
		if err != nil {
			p.warn("go-default", token.NoPos, diag.Say("the default of %s: %s", a.Name+"::"+v.member.Name, diag.Because(err)), diag.Text{})
		} else if literal := p.literal(s, first, v.goType); literal != "" {
			s.line("%s.%s = %s", self, v.goName, literal)
		}
	}
	s.line("}\n")
}

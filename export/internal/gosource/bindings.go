package gosource

import "github.com/espalier-bt/espalier/meta"

// supportFunc gives the option that holds adapters.
const supportFunc = "Support"

// bindingsSource writes the registration of all that is generated.
func (p *plan) bindingsSource() *source {
	s := p.folder.newSource(bindingsFile, generatedHeader)
	runtime, gen := s.use(runtimePackage), s.use(genPackage)
	s.line("const _ = %s.Version1\n", gen)
	p.writeBindings(s, runtime, gen)

	s.line("// %s names the generated enums and structs, and lets the runtime call this package's", p.support)
	s.line("// methods without reflection. Give it to each runtime.Bind that the game makes itself.")
	s.line("func %s() %s.Option {\nreturn %s.All(", p.support, runtime, gen)
	for _, t := range p.types {
		switch d := p.declarations[t.Name]; {
		case !d.generated || t.Kind == meta.KindAgent:
		case t.Kind == meta.KindEnum:
			s.line("%s.Enum(%q, map[string]%s{", runtime, t.Name, d.name)
			for _, item := range p.items(t.Enum) {
				s.line("%q: %s,", item.Name, p.constants[item])
			}
			s.line("}),")
		default:
			s.line("%s.Struct[%s](%q),", runtime, d.name, t.Name)
		}
	}
	for _, a := range p.agents {
		if a.isLocal() {
			p.writeAdapters(s, a, a.without("*"), p.declared)
		}
	}
	s.line(")\n}")
	for _, b := range p.blackboards {
		b.write(s, runtime)
	}
	return s
}

func (p *plan) writeBindings(s *source, runtime, gen string) {
	s.line("// %s ties the agent types and nodes that were made in the editor to their Go code.", p.bindings)
	s.line("// Give them to runtime.Open.\nfunc %s() []%s.Binding {", p.bindings, runtime)
	s.line("return []%s.Binding{", runtime)
	for _, a := range p.agents {
		if !a.ours {
			continue
		}
		s.line("%s.Bind[%s](%q,\n%s(),", runtime, a.name, a.Name, p.support)
		for _, m := range a.methods {
			if m.renamed && m.exists {
				s.line("%s.Describe(%q, %[1]s.About{Name: %[3]q}),", runtime, m.goName, m.Name)
			}
		}
		if options := companion(a.name, optionsSuffix); a.generated || p.folder.declared[options] {
			s.line("%s.All(%s()...),", gen, options)
		}
		s.line("),")
	}
	for _, n := range p.nodes {
		if bind := companion(n.name, bindingSuffix); n.generated || n.ours && p.folder.declared[bind] {
			s.line("%s(%q, %s()),", bind, n.Name, p.support)
		}
	}
	s.line("}\n}\n")
}

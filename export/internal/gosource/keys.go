package gosource

import "github.com/espalier-bt/espalier/meta"

// blackboard is a struct of handles, one for each key that a blackboard declares or inherits.
type blackboard struct {
	*meta.Blackboard
	name, constructor string
	handles           []field
}

func (p *plan) planBlackboards() {
	for _, declared := range p.meta.Blackboards {
		if p.meta.Blackboard(declared.Name) != declared {
			continue
		}
		b, names := blackboard{Blackboard: declared, name: p.names.claim(exported(declared.Name) + "Keys")}, scope{}
		b.constructor = p.names.claim("New" + b.name)
		for _, key := range declared.AllKeys() {
			b.handles = append(b.handles, field{about: &key.About, goName: names.claim(exported(key.Name)), goType: p.typeOf(key.Type)})
		}
		p.blackboards = append(p.blackboards, b)
	}
}

func (b blackboard) write(s *source, runtime string) {
	s.line("")
	s.describe(b.name, "set of handles on the keys of the blackboard", &b.About)
	s.line("type %s struct {", b.name)
	for _, h := range b.handles {
		s.remark(h.goName, h.about)
		s.line("%s %s.Key[%s]", h.goName, runtime, s.spell(h.goType))
	}
	s.line("}\n\n// %s makes the handles, which serve every agent of the library.", b.constructor)
	s.line("func %s(library *%s.Library) (keys %s, err error) {", b.constructor, runtime, b.name)
	for _, h := range b.handles {
		s.line("if keys.%s, err = %s.NewKey[%s](library, %q, %q); err != nil {", h.goName, runtime, s.spell(h.goType), b.Name, h.about.Name)
		s.line("return %s{}, err\n}", b.name)
	}
	s.line("return keys, nil\n}")
}

package gosource

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// skeletons writes what programmers are to fill in and have not got yet.
func (p *plan) skeletons() (all []*source) {
	for _, a := range p.agents {
		if a.generated || len(a.gameMethods) > 0 || slices.ContainsFunc(a.methods, func(m *method) bool { return m.unwritten }) {
			all = append(all, p.agentSkeleton(a))
		}
	}
	for _, n := range p.nodes {
		if n.generated {
			all = append(all, p.nodeSkeleton(n))
		}
	}
	return all
}

// newSkeleton starts a file that does not exist. The suffix keeps a type's name
// from making it a test, a file for one platform, or a device of Windows.
func (p *plan) newSkeleton(typeName, suffix string) *source {
	const longest = 60 // in letters, so that it fits any file system
	letters := []rune(strings.ToLower(camel(typeName)))
	stem := string(letters[:min(len(letters), longest)]) + "_" + suffix
	file := stem + ".go"
	for n := 2; p.folder.files[file]; n++ {
		file = stem + strconv.Itoa(n) + ".go"
	}
	p.folder.files[file] = true
	return p.folder.newSource(file, skeletonHeader)
}

func (p *plan) agentSkeleton(a *agent) *source {
	s := p.newSkeleton(a.name, "agent")
	if a.generated {
		p.writeAgent(s, a)
	}
	for _, m := range a.methods {
		if !m.unwritten {
			continue
		}
		s.describe(m.goName, "method", &m.About)
		for _, param := range m.Params {
			if strings.TrimSpace(param.Description) != "" {
				s.line("//")
				s.remark(unexported(param.Name), &param.About)
			}
		}
		s.line("%s {", p.headingIn(s, a.name, m))
		s.unwritten(a.name, m.goName)
	}
	for _, m := range a.gameMethods {
		m.write(s, a.name)
	}
	return s
}

// unwritten ends a method with a panic, which the runtime reports with agent, tree and node.
func (s *source) unwritten(typeName, method string) {
	s.line("panic(%q)\n}\n", typeName+"."+method+" is not written yet")
}

func (p *plan) writeAgent(s *source, a *agent) {
	s.describe(a.name, "agent type", a.about)
	s.line("type %s struct {", a.name)
	if a.base != nil {
		s.line("%s", s.spell(a.base.without("*")))
	}
	s.line("%s\n}\n", companion(a.name, propertiesSuffix))
	if constructor := "New" + a.name; !p.folder.declared[constructor] {
		s.line("// %s makes one whose properties have their first values.\nfunc %[1]s() *%s {", p.names.claim(constructor), a.name)
		s.line("%s := new(%s)\n%s(%[1]s)\nreturn %[1]s\n}\n", receiver(a.name), a.name, companion(a.name, defaultsSuffix))
	}
	if options := companion(a.name, optionsSuffix); !p.folder.declared[options] {
		s.line("// %s adds to the binding of %s, with options such as Action and Hide.", options, a.name)
		s.line("func %s() []%s.Option {\nreturn nil\n}\n", options, s.use(runtimePackage))
	}
}

func (p *plan) nodeSkeleton(n *node) *source {
	s := p.newSkeleton(n.name, "node")
	s.describe(n.name, "node", n.about)
	s.line("//\n// Each node of each agent has one of its own, so more fields can keep its state.")
	s.line("type %s struct {\n%s\n}\n", n.name, companion(n.name, paramsSuffix))
	name, does, result := "Execute", "is called on each tick", s.use(runtimePackage)+".Status"
	switch n.Kind {
	case meta.ConditionNode:
		name, does, result = "Test", "reports whether the condition holds", "bool"
	case meta.SelectorNode:
		name, does, result = "Choose", "returns the child to run, counted from 0, or -1 to fail", "int"
	}
	runner := anyType
	if a := p.meta.Agent(n.Agent); a != nil && a.Name != meta.RootAgent {
		runner = p.typeOf(p.meta.Type(a.Name))
	}
	if bind := companion(n.name, bindingSuffix); !p.folder.declared[bind] {
		s.line("// %s gives the kind of the node, and the type as which it takes its agent.", bind)
		s.line("var %s = %s.%sNode[%s, %s]\n", bind, s.use(runtimePackage), string(n.Kind), n.name, s.spell(runner))
	}
	s.line("// %s %s.\nfunc (%s *%s) %[1]s(agent %[5]s, node %s.Node) %s {",
		name, does, receiver(n.name), n.name, s.spell(runner), s.use(runtimePackage), result)
	s.unwritten(n.name, name)
	return s
}

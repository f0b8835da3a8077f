package gosource

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// method is a method of an agent that a Go method carries out.
type method struct {
	*meta.Method
	goName string
	// exists is set if the Go method is known to be there, and unwritten if it is to get a skeleton.
	exists, unwritten bool
	// renamed is set if the binding must tell the runtime which method it is.
	renamed bool
}

// signature is a Go method's type.
type signature struct {
	params []goType
	result goType
	// fallible is set if an error follows the result, and variadic if the last parameter, a slice, is spread.
	fallible, variadic bool
}

// standardMethods are those whose signature go vet insists on.
var standardMethods = []string{
	"Error", "GobDecode", "GobEncode", "MarshalJSON", "MarshalXML", "ReadByte", "ReadRune",
	"UnmarshalJSON", "UnmarshalXML", "UnreadByte", "UnreadRune", "WriteByte",
}

func (p *plan) planMethods(a *agent, others lookalikes) {
	for name := range a.hand.fields {
		a.members[name] = true
	}
	for _, declared := range a.AllMethods() {
		hasLifeCycle := declared.Go.Name != ""
		if !declared.IsBuiltin() && !declared.Task && !hasLifeCycle && (a.base == nil || declared.Owner == a.Agent) {
			a.methods = append(a.methods, &method{Method: declared})
		}
	}
	p.keepNames(a)
	for _, m := range a.methods {
		isAmbiguous := len(others[loose(m.Name)]) > 1
		if m.goName == "" {
			m.goName = p.nameMethod(a, m, isAmbiguous)
		}
		m.renamed = m.goName != m.Name || isAmbiguous
		p.findMethod(a, m)
	}
	for _, written := range a.hand.methods {
		a.members[written.Name.Name] = true
	}
}

// keepNames gives methods the Go names that they have had, whatever has been added before them.
func (p *plan) keepNames(a *agent) {
	for _, m := range a.methods {
		last := p.folder.last.methods[[2]string{a.name, m.Name}]
		if isExportedName(m.Go.Method) {
			m.goName, a.members[m.Go.Method] = m.Go.Method, true
		} else if a.ours && a.hand.named(last) != nil {
			m.goName = a.members.claim(last)
		}
	}
	for _, m := range a.methods {
		if m.goName == "" && !a.members[m.Name] && a.hand.named(m.Name) != nil {
			m.goName = a.members.claim(m.Name)
		}
	}
}

// nameMethod follows programmers who have respelt a name in a way that the runtime accepts.
func (p *plan) nameMethod(a *agent, m *method, isAmbiguous bool) string {
	name := exported(m.Name)
	respelt := a.hand.method(func(goName string) bool { return loose(goName) == loose(name) })
	seeksLikeAFile := name == "Seek" && len(m.Params) > 0 && m.Params[0].Type.Kind == meta.KindInt64
	switch {
	case respelt != nil && !isAmbiguous:
		name = respelt.Name.Name
	case seeksLikeAFile || slices.Contains(standardMethods, name):
		name += "Method"
	}
	return a.members.claim(name)
}

// findMethod settles whether a method is there, gets a skeleton, or is left to programmers.
func (p *plan) findMethod(a *agent, m *method) {
	written := a.hand.named(m.goName)
	isRecorded := m.Go.Method != ""
	switch {
	case written != nil:
		m.exists = true
		p.compare(a, m, written)
	case isRecorded && (!a.ours || a.hand.opaque):
		m.exists = true
	case !a.ours && !m.Placeholder: // the game has it, on somebody's word
	case a.isLocal() && !a.hand.opaque: // otherwise a skeleton could hide the real method
		m.exists, m.unwritten = true, true
	default:
		p.warn("go-method", p.position(a), diag.Say("no Go method was found for %s::%s", a.Name, m.Name),
			diag.Say("write %s", p.heading(a, m)))
	}
}

// compare reports a hand-written method that is neither as the meta has it nor as the game last declared it.
func (p *plan) compare(a *agent, m *method, written *ast.FuncDecl) {
	has := strings.Join(unqualified(written.Type.Params), ",") + ";" + strings.Join(unqualified(written.Type.Results), ",")
	recorded, isRecorded := p.recordedSignature(m, p.declared)
	if has != p.signature(m).String() && (!isRecorded || has != recorded.String()) {
		p.warn("go-method", written.Pos(), diag.Say("the Go method does not have the types of %s::%s", a.Name, m.Name),
			diag.Say("write %s", p.heading(a, m)))
	}
}

func (s signature) String() string {
	params, results := s.spell(goType.String)
	return strings.Join(params, ",") + ";" + strings.Join(results, ",")
}

func (s signature) spell(spell func(goType) string) (params, results []string) {
	for _, t := range s.params {
		params = append(params, spell(t))
	}
	if last := len(params) - 1; s.variadic {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	if s.result != (goType{}) {
		results = append(results, spell(s.result))
	}
	if s.fallible {
		results = append(results, "error")
	}
	return params, results
}

// signature returns the type that a method's skeleton has.
func (p *plan) signature(m *method) (s signature) {
	for _, param := range m.Params {
		t := p.typeOf(param.Type)
		if param.Writes {
			t = t.behind("*")
		}
		s.params = append(s.params, t)
	}
	if m.Result.Kind != meta.KindVoid {
		s.result = p.typeOf(m.Result)
	}
	return s
}

// recordedSignature returns the type that the game has declared a method with, if resolve accepts all of it.
func (p *plan) recordedSignature(m *method, resolve func(spelling string) (goType, bool)) (s signature, ok bool) {
	ok = m.Go.Method != ""
	result, fallible := strings.CutSuffix(strings.TrimPrefix(m.Go.Type, "("), ", error)")
	if s.fallible = fallible || result == "error"; ok && result != "" && result != "error" {
		s.result, ok = resolve(result)
	}
	for _, param := range m.Params {
		spelling, variadic := strings.CutPrefix(param.Go.Type, "...")
		t, known := resolve(spelling)
		if s.variadic = variadic; variadic {
			t = t.behind("[]")
		}
		s.params, ok = append(s.params, t), ok && known
	}
	return s, ok
}

// heading words the first line of a method for a message.
func (p *plan) heading(a *agent, m *method) string {
	return p.headingIn(p.folder.newSource("", ""), preferred(a.about.Go.Name, a.name), m)
}

func (p *plan) headingIn(s *source, typeName string, m *method) string {
	self, t := receiver(typeName), p.signature(m)
	names, params := scope{self: true}, make([]string, len(m.Params))
	for i, param := range m.Params {
		params[i] = names.claim(unexported(param.Name)) + " " + s.spell(t.params[i])
	}
	return strings.TrimSpace("func (" + self + " *" + typeName + ") " + m.goName + "(" + strings.Join(params, ", ") + ") " + s.spell(t.result))
}

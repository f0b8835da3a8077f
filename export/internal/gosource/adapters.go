package gosource

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// adaptersPackage holds the adapters for types of other packages. It is apart so
// that those packages can import the generated one.
const adaptersPackage = "adapters"

// foreignAdaptersSource returns nil if there is nothing to write, and no earlier file to empty.
func (p *plan) foreignAdaptersSource() *source {
	from := p.folder.importPath
	if from != "" {
		from = path.Join(from, adaptersPackage)
	}
	resolve := func(spelling string) (goType, bool) {
		t, ok := parseType(spelling)
		return t, ok && canName(from, t)
	}
	s := p.folder.newSource(adaptersFile, generatedHeader)
	s.pkg = adaptersPackage
	runtime, gen := s.use(runtimePackage), s.use(genPackage)
	s.line("const _ = %s.Version1\n", gen)
	s.line("// %s lets the runtime call the game's methods without reflection.", supportFunc)
	s.line("// Give it to each runtime.Bind.\nfunc %s() %s.Option {\nreturn %s.All(", supportFunc, runtime, gen)
	written := 0
	for _, a := range p.agents {
		if a.pkg != "" {
			written += p.writeAdapters(s, a, a.without("*"), resolve)
		} else if a.name == "" && slices.ContainsFunc(a.methods, p.isSlowWithoutAdapter) {
			p.warnOutOfReach(a.about)
		}
	}
	s.line(")\n}")
	if written == 0 && !p.folder.hasAdapters {
		return nil
	}
	return s
}

func (p *plan) isSlowWithoutAdapter(m *method) bool {
	t, ok := p.recordedSignature(m, parseType)
	return ok && !p.isDirect(m, t)
}

// writeAdapters covers inherited methods too, since each struct is bound on its own. It returns their number.
func (p *plan) writeAdapters(s *source, a *agent, self goType, resolve func(string) (goType, bool)) (written int) {
	for owner := a; owner != nil; owner = owner.base {
		for _, m := range slices.Concat(owner.methods, owner.accessors) {
			t, known := p.recordedSignature(m, resolve)
			if owner.isLocal() && self.pkg == "" && (!known || m.unwritten) {
				t, known = p.signature(m), true
			}
			if known && m.exists && !p.isDirect(m, t) {
				writeAdapter(s, self, m, t)
				written++
			}
		}
	}
	return written
}

func writeAdapter(s *source, self goType, m *method, t signature) {
	gen, args, between := s.use(genPackage), "self", ", "
	if len(t.params) > mostDirectParams {
		between = ",\n"
	}
	for i, param := range t.params {
		if isByPointer(m.Params[i], param) {
			args += between + fmt.Sprintf("%s.Arg[%s](call, %d)", gen, s.spell(param.without("*")), i)
		} else {
			args += between + fmt.Sprintf("*%s.Arg[%s](call, %d)", gen, s.spell(param), i)
		}
	}
	if t.variadic {
		args += "..."
	}
	maker, gives, body := "Method", "", "method("+args+")"
	if t.fallible {
		maker, gives = "FallibleMethod", "error"
	}
	switch hasResult := t.result != (goType{}); {
	case hasResult && t.fallible:
		body = "result, err := " + body + "\n" + gen + ".Return(call, result)\nreturn err"
	case hasResult:
		body = gen + ".Return(call, " + body + ")"
	case t.fallible:
		body = "return " + body
	}
	receiver := s.spell(self.behind("*"))
	params, results := t.spell(s.spell)
	s.line("%s.%s(%q, func(self %s, method func(%s) (%s), call %[1]s.Call) %[7]s {\n%s\n}),", gen, maker, m.goName,
		receiver, strings.Join(append([]string{receiver}, params...), ", "), strings.Join(results, ", "), gives, body)
}

// isByPointer tells a pointer to an argument from an argument that is a pointer.
func isByPointer(param *meta.Param, t goType) bool {
	isReference := param.Type.Kind.IsReference() || param.Type.Kind == meta.KindUnknown
	return strings.HasPrefix(t.prefix, "*") && (!isReference || param.Writes || strings.HasPrefix(t.prefix, "**"))
}

// isDirect reports whether the runtime surely calls a method without reflection. In
// doubt, as for a game's named type, there is an adapter, which the runtime can ignore.
func (p *plan) isDirect(m *method, t signature) bool {
	for i, param := range t.params {
		if i >= mostDirectParams || !p.isPassedDirectly(m.Params[i].Type, param) {
			return false
		}
	}
	return !t.fallible && (t.result == goType{} || p.isPassedDirectly(m.Result, t.result))
}

const mostDirectParams = 2

var directTypes = []string{"bool", "string", "byte", "int8", "uint8", "int", "uint", "int32", "uint32", "int64", "uint64", "float32", "float64"}

func (p *plan) isPassedDirectly(declared *meta.Type, t goType) bool {
	d := p.declarations[declared.Name]
	isOurEnum := declared.Kind == meta.KindEnum && d != nil && d.generated && d.goType == t
	return isOurEnum || t == statusType || strings.HasPrefix(t.prefix, "*") || slices.Contains(directTypes, t.String())
}

package gosource

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/gen/compile"
)

// surveyor finds the fields and methods that the trees' code can surely use. The engine reaches the rest.
type surveyor struct {
	*plan
	checked *types.Package
	// home is the folder of the trees' files.
	home *folder
}

// targets lists the agents whose struct the trees' package can name.
func (v surveyor) targets() (all []compile.Target) {
	for _, a := range v.agents {
		name, ok := v.inTrees(a.without("*"))
		if !ok || a.name == "" || a.isLocal() && v.structOf(a) == nil {
			continue
		}
		t := compile.Target{Agent: a.Agent, Struct: name, Fields: map[*meta.Member]compile.Field{}, Methods: map[*meta.Method]compile.Method{}}
		for _, member := range a.AllMembers() {
			if f, ok := v.field(a, member); ok {
				t.Fields[member] = f
			}
		}
		for owner := a; owner != nil; owner = owner.base {
			for _, m := range owner.methods {
				if found, ok := v.method(a, m); ok {
					t.Methods[m.Method] = found
				}
			}
		}
		all = append(all, t)
	}
	return all
}

// inTrees spells a type of the generated package's as the trees' package knows it, if it can name it.
func (v surveyor) inTrees(t goType) (string, bool) {
	isLocal := t.pkg == "" && (v.checked.Scope().Lookup(t.name) != nil || types.Universe.Lookup(t.name) == nil)
	if isLocal && v.home != v.folder {
		if t.pkg = v.folder.importPath; t.pkg == "" || v.folder.name == "main" {
			return "", false
		}
	}
	if t.pkg == "" {
		return t.String(), true
	}
	return t.prefix + t.pkg + "." + t.name, canName(v.home.importPath, t)
}

// structOf returns nil unless a local agent is a plain struct.
func (v surveyor) structOf(a *agent) types.Type {
	if declared := v.checked.Scope().Lookup(a.name); declared != nil {
		named, isNamed := declared.Type().(*types.Named)
		if _, isStruct := declared.Type().Underlying().(*types.Struct); isNamed && isStruct && named.TypeParams().Len() == 0 {
			return named
		}
	}
	return nil
}

// lookUp returns what a name selects in an agent, for a member that owner declares.
// If that is nil, trusted says whether it may lie in another package.
func (v surveyor) lookUp(a *agent, owner *meta.Agent, name string) (found types.Object, trusted bool) {
	for !a.isLocal() && a.Agent != owner && a.base != nil {
		a = a.base // which a game's struct embeds, and which may be ours
	}
	if !isExportedName(name) || a.isLocal() && v.structOf(a) == nil {
		return nil, false
	} else if !a.isLocal() {
		return nil, true
	}
	// The receiver is no pointer, so that indirect tells of an embedded one, in which the runtime finds no fields.
	found, index, indirect := types.LookupFieldOrMethod(v.structOf(a), true, v.checked, name)
	if _, isField := found.(*types.Var); isField && indirect {
		return nil, false
	}
	return found, index == nil && v.embedsForeign(a)
}

func (v surveyor) embedsForeign(a *agent) bool {
	if !a.isLocal() || a.hand.opaque {
		return true
	}
	spec := v.folder.types[a.name]
	return a.base != nil && (spec == nil || embeds(spec, a.base.name)) && v.embedsForeign(a.base)
}

func (v surveyor) field(a *agent, member *meta.Member) (f compile.Field, ok bool) {
	if member.Static || member.Go.Getter != "" {
		return f, false
	}
	f.Name = a.fieldOf(member)
	found, trusted := v.lookUp(a, member.Owner, f.Name)
	if variable, isField := found.(*types.Var); isField {
		f.Type, ok = v.written(variable.Type(), member.Type, member.Go.Type)
	} else if trusted && f.Name == member.Go.Field {
		t, known := v.declared(member.Go.Type)
		f.Type, ok = v.recorded(t, member.Type)
		ok = ok && known
	}
	return f, ok
}

func byPlace(p property, member *meta.Member) int { return p.member.Place() - member.Place() }

// fieldOf returns the Go name that a property's field would have.
func (a *agent) fieldOf(member *meta.Member) string {
	for ; a != nil; a = a.base {
		if i, found := slices.BinarySearchFunc(a.properties, member, byPlace); found && a.properties[i].member == member {
			return a.properties[i].goName
		}
		if _, isByHand := a.hand.fields[member.Go.Field]; isByHand {
			break
		}
		for _, name := range slices.Sorted(maps.Keys(a.hand.fields)) {
			if known := a.hand.fields[name]; known == member.Name || known == loose(member.Name) {
				return name
			}
		}
	}
	return member.Go.Field
}

func (v surveyor) method(a *agent, m *method) (compile.Method, bool) {
	found, trusted := v.lookUp(a, m.Owner, m.goName)
	if function, isMethod := found.(*types.Func); isMethod && m.exists {
		return v.writtenMethod(m, function.Signature())
	}
	s, ok := v.recordedSignature(m, v.declared)
	out := compile.Method{Name: m.goName, Fallible: s.fallible}
	ok = ok && trusted && m.exists && !m.Placeholder && !s.variadic
	spell := func(t goType, declared *meta.Type) string {
		spelled, fits := v.recorded(t, declared)
		ok = ok && fits
		return spelled
	}
	for i, param := range s.params {
		out.Params = append(out.Params, spell(param, m.Params[i].Type))
	}
	if s.result != (goType{}) {
		out.Result = spell(s.result, m.Result)
	}
	return out, ok && (out.Result == "") == (m.Result.Kind == meta.KindVoid)
}

func (v surveyor) writtenMethod(m *method, s *types.Signature) (out compile.Method, ok bool) {
	out.Name = m.goName
	results := s.Results().Len()
	if results > 0 && s.Results().At(results-1).Type() == types.Universe.Lookup("error").Type() {
		out.Fallible, results = true, results-1
	}
	if s.Variadic() || s.Params().Len() != len(m.Params) || results > 1 || (results == 0) != (m.Result.Kind == meta.KindVoid) {
		return out, false
	}
	for i, param := range m.Params {
		t, star := s.Params().At(i).Type(), ""
		spelled, _ := spelledType(t) // written refuses what has no spelling
		if pointer, is := types.Unalias(t).(*types.Pointer); is && isByPointer(param, spelled) {
			t, star = pointer.Elem(), "*"
		}
		name, fits := v.written(t, param.Type, strings.TrimPrefix(param.Go.Type, star))
		if !fits || param.Writes && star == "" {
			return out, false
		}
		out.Params = append(out.Params, star+name)
	}
	if results == 0 {
		return out, true
	}
	out.Result, ok = v.written(s.Results().At(0).Type(), m.Result, strings.TrimSuffix(strings.TrimPrefix(m.Go.Type, "("), ", error)"))
	return out, ok
}

// written spells a type from the package's source, if it surely stands for the meta's.
func (v surveyor) written(t types.Type, declared *meta.Type, recorded string) (string, bool) {
	spelled, ok := spelledType(t)
	if basic, isBasic := t.Underlying().(*types.Basic); isBasic {
		ok = ok && basic.Info()&basicInfo(declared.Kind) != 0
	} else if spelled != v.typeOf(declared) {
		was, known := v.declared(recorded)
		ok = ok && known && was == spelled
	}
	name, named := v.inTrees(spelled)
	return name, ok && named
}

func basicInfo(kind meta.Kind) types.BasicInfo {
	switch {
	case kind == meta.KindBool:
		return types.IsBoolean
	case kind == meta.KindString:
		return types.IsString
	case kind.IsFloat():
		return types.IsFloat
	case kind.Bits() > 0:
		return types.IsInteger
	}
	return 0
}

// recorded spells a type that the game has recorded, unless the meta's has plainly changed since.
func (v surveyor) recorded(t goType, declared *meta.Type) (string, bool) {
	name, ok := v.inTrees(t)
	if builtIn := types.Universe.Lookup(t.name); builtIn != nil && t.pkg == "" && !strings.Contains(t.prefix, "[]") {
		basic, isBasic := builtIn.Type().(*types.Basic)
		ok = ok && (!isBasic || basic.Info()&basicInfo(declared.Kind) != 0)
	}
	return name, ok
}

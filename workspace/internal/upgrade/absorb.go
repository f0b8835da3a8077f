package upgrade

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// FingerprintAttribute is where the root of a meta keeps the [Fingerprint] of the one that it last took in.
const FingerprintAttribute = "Imported"

// Fingerprint tells whether a meta says something new, whatever its encoding and layout.
func Fingerprint(root *xmlfile.Element) string {
	var (
		words []string
		visit func(*xmlfile.Element)
	)
	visit = func(e *xmlfile.Element) {
		words = append(words, e.Name)
		start := len(words)
		for name, value := range e.Attrs {
			words = append(words, name+"="+value)
		}
		slices.Sort(words[start:])
		for _, child := range e.Children {
			visit(child)
		}
	}
	visit(root)
	sum := sha256.Sum256([]byte(strings.Join(words, "\n")))
	return hex.EncodeToString(sum[:8])
}

// Absorb moves into m the declarations that only other has, and warns of those on whose
// types they disagree, where m's stand. other, read from path, is of no use afterwards.
func Absorb(m, other *meta.Meta, path string) diag.List {
	a := absorber{}
	absorb(&m.Enums, other.Enums, func(own, e *meta.Enum) {
		absorb(&own.Items, e.Items, nil)
	})
	absorb(&m.Structs, other.Structs, func(own, s *meta.Struct) { a.members(own.Name, &own.Fields, s.Fields) })
	absorb(&m.Agents, other.Agents, func(own, agent *meta.Agent) {
		a.members(own.Name, &own.Members, agent.Members)
		a.methods(own.Name, &own.Methods, agent.Methods)
	})
	absorb(&m.Instances, other.Instances, nil)

	_ = m.Link() // the workspace lists the problems of the meta that it takes up
	for _, spelling := range a.spellings {
		if t := m.Type(*spelling); strings.Contains(*spelling, ".") { // a .NET name
			*spelling = t.Spelling()
		}
	}
	var problems diag.List
	same := func(a, b string) bool { return m.Type(a).Same(m.Type(b)) }
	for _, twin := range a.twins {
		if !slices.EqualFunc(twin.own, twin.theirs, same) {
			problems = append(problems, diag.Diagnostic{
				Severity: diag.Warning, Code: "metas-differ", File: path,
				Message: diag.Say("%s is declared as %s here, but the meta's %s counts", twin.name, signature(m, twin.theirs), signature(m, twin.own)),
			})
		}
	}
	return problems
}

type absorber struct {
	// spellings are those of the types of all that was moved.
	spellings []*string
	twins     []twin
}

// A twin is a member or method that both metas have, with its type and those of its parameters.
type twin struct {
	name        string
	own, theirs []string
}

// absorb appends the declarations that a list lacks. It calls parts with each and its
// counterpart in the list, which is itself if it was appended.
func absorb[T interface{ Info() *meta.About }](list *[]T, others []T, parts func(own, other T)) {
	byName := map[string]T{}
	for _, own := range slices.Backward(*list) {
		byName[own.Info().Name] = own
	}
	for _, other := range others {
		about := detach(other.Info())
		own, has := byName[about.Name]
		if !has {
			own, *list = other, append(*list, other)
		}
		if parts != nil {
			parts(own, other)
		}
	}
}

// detach makes a declaration forget the file that it was read from, so that it is written as a new one.
func detach(a *meta.About) *meta.About {
	*a = meta.About{Name: a.Name, DisplayName: a.DisplayName, Description: a.Description, Go: a.Go}
	return a
}

func (a *absorber) members(owner string, list *[]*meta.Member, others []*meta.Member) {
	absorb(list, others, func(own, other *meta.Member) {
		if own == other {
			a.spellings = append(a.spellings, &own.Spelling)
			return
		}
		a.twins = append(a.twins, twin{owner + "::" + own.Name, []string{own.Spelling}, []string{other.Spelling}})
		fillIn(&own.About, &other.About)
		own.Default = cmp.Or(own.Default, other.Default)
	})
}

func (a *absorber) methods(owner string, list *[]*meta.Method, others []*meta.Method) {
	absorb(list, others, func(own, other *meta.Method) {
		if own != other {
			a.twins = append(a.twins, twin{owner + "::" + own.Name, typesOf(own), typesOf(other)})
			fillIn(&own.About, &other.About)
			own.Task = own.Task || other.Task
			return
		}
		a.spellings = append(a.spellings, &own.Spelling)
		for _, p := range own.Params {
			detach(&p.About)
			a.spellings = append(a.spellings, &p.Spelling)
		}
	})
}

func fillIn(own, other *meta.About) {
	own.DisplayName, own.Description = cmp.Or(own.DisplayName, other.DisplayName), cmp.Or(own.Description, other.Description)
}

func typesOf(method *meta.Method) []string {
	types := []string{cmp.Or(method.Spelling, meta.Void.Name)}
	for _, p := range method.Params {
		types = append(types, p.Spelling)
	}
	return types
}

// signature words a type and those of any parameters.
func signature(m *meta.Meta, spellings []string) string {
	names := make([]string, len(spellings))
	for i, spelling := range spellings {
		names[i] = m.Type(spelling).Name
	}
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + "(" + strings.Join(names[1:], ", ") + ")"
}

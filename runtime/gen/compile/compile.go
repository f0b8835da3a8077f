// Package compile writes the Go code of exported trees. It serves package export; games do not need it.
//
// The engine compiles a tree and gives its outline. From that, visit.go builds a
// flow chart that does what the engine's own visit would, with each node's work
// (work.go) and operations (operation.go) in line, and chart.go prints it with
// gotos. What has no such form is a call to the engine, so every tree has code.
package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Target is the struct that code is written for. Go types are spelt as in a
// [meta.GoBinding], but with no path if they are of the package that is being written.
type Target struct {
	Agent  *meta.Agent
	Struct string
	// Fields and Methods hold what is surely a plain field or method. The engine reaches the rest.
	Fields  map[*meta.Member]Field
	Methods map[*meta.Method]Method
	// Name is an identifier with which every declared name starts.
	Name string
	// Spell returns a type or other name of a package as the file writes it.
	Spell func(goType string) string
}

// Field is a Go field.
type Field struct{ Name, Type string }

// Method is a Go method. Result is empty if it has none but perhaps an error, which makes it Fallible.
type Method struct {
	Name     string
	Params   []string
	Result   string
	Fallible bool
}

// Compiler writes the code of one workspace's trees.
type Compiler struct{ library *engine.Library }

// New makes a compiler.
func New(m *meta.Meta, trees runtime.Source) (*Compiler, error) {
	library, err := runtime.NewLibrary(m, trees)
	return &Compiler{(*engine.Library)(library)}, err
}

// Tree returns the declarations of a tree's code, among them the function <Name>Code, which
// returns a gen.Code. anyAgent is set if the code touches no struct, and so serves every one.
func (c *Compiler) Tree(name string, target Target) (source string, anyAgent bool, err error) {
	// Which members the tree uses is known only from an outline, and the outline depends on those.
	target = target.withoutDurations()
	outline, err := c.library.Outline(name, target.Agent, target.members(nil))
	if err != nil {
		return "", false, err
	}
	w := &writer{Target: target, outline: outline, inlined: map[*engine.Operation]bool{}, slots: map[string]string{}}
	members := target.members(outline)
	w.writeVisits(outline.Nodes[0])
	w.writeOperations()
	return w.spellOut(w.declarations(name, members) + w.functions.String()), len(members) == 0, nil
}

// withoutDurations leaves a time.Duration to the engine, which counts it in milliseconds.
func (t Target) withoutDurations() Target {
	const duration = "time.Duration"
	t.Fields, t.Methods = maps.Clone(t.Fields), maps.Clone(t.Methods)
	maps.DeleteFunc(t.Fields, func(_ *meta.Member, f Field) bool { return f.Type == duration })
	maps.DeleteFunc(t.Methods, func(_ *meta.Method, m Method) bool {
		return m.Result == duration || slices.Contains(m.Params, duration)
	})
	return t
}

// members lists those that an outline uses, or all if it is nil.
func (t Target) members(outline *engine.Outline) (members []engine.Member) {
	fields, methods := map[*meta.Member]bool{}, map[*meta.Method]bool{}
	for i := 0; outline != nil && i < len(outline.Operations); i++ {
		for _, operand := range outline.Operations[i].Operands {
			operand.Walk(func(o meta.Operand) {
				if o.Owner == meta.Self {
					fields[o.Variable], methods[o.Method] = true, true
				}
			})
		}
	}
	for member, f := range t.Fields {
		if outline == nil || fields[member] {
			members = append(members, engine.Member{Name: member.Name, Field: f.Name})
		}
	}
	for method, m := range t.Methods {
		if outline == nil || methods[method] {
			members = append(members, engine.Member{Name: method.Name, Method: m.Name, Fallible: m.Fallible})
		}
	}
	slices.SortFunc(members, func(a, b engine.Member) int { return strings.Compare(a.Name+" "+a.Method, b.Name+" "+b.Method) })
	return members
}

// writer writes one tree for one struct.
type writer struct {
	Target
	outline   *engine.Outline
	functions strings.Builder
	// visits and operations are the entries of the Code's two tables.
	visits, operations []string
	// inlined holds the operations that the engine has no need to run.
	inlined map[*engine.Operation]bool
	// slots has the Go type of each field that the state struct may need, and usedSlots lists those that it does.
	slots     map[string]string
	usedSlots []string
}

const genPackage = "github.com/espalier-bt/espalier/runtime/gen"

func (w *writer) gen(name string) string { return spelt(genPackage + "." + name) }

// spellMark cannot be in designers' text once that is quoted.
const spellMark = "\x01"

// spelt marks a name for spellOut. That comes last, since code that cannot be reached must import nothing.
func spelt(name string) string { return spellMark + name + spellMark }

func (w *writer) spellOut(code string) string {
	parts := strings.Split(code, spellMark)
	for i := 1; i < len(parts); i += 2 {
		parts[i] = w.Spell(parts[i])
	}
	return strings.Join(parts, "")
}

func (w *writer) declarations(tree string, members []engine.Member) string {
	var b strings.Builder
	fmt.Fprintf(&b, "// %sCode is the code of %s for a %s.\n", w.Name, commentText(tree), commentText(w.Agent.Name))
	fmt.Fprintf(&b, "func %sCode() %s {\nreturn %[2]s{\nOutline: %q,\n", w.Name, w.gen("Code"), w.outline.Digest())
	if len(w.usedSlots) > 0 {
		fmt.Fprintf(&b, "State: %s[%sState](),\n", w.Spell("reflect.TypeFor"), w.Name)
	}
	if len(members) > 0 {
		fmt.Fprintf(&b, "Agent: %s[%s](),\nMembers: []%s{\n", w.Spell("reflect.TypeFor"), w.Spell(w.Struct), w.gen("Member"))
		for _, m := range members {
			b.WriteString(memberLiteral(m) + ",\n")
		}
		b.WriteString("},\n")
	}
	for i, entries := range [][]string{w.visits, w.operations} {
		if len(entries) > 0 {
			fmt.Fprintf(&b, "%s: %s{\n%s,\n},\n", []string{"Visits", "Operations"}[i], w.gen("Funcs"), strings.Join(entries, ",\n"))
		}
	}
	return b.String() + "}\n}\n\n" + w.stateStruct()
}

func memberLiteral(m engine.Member) string {
	switch {
	case m.Field != "":
		return fmt.Sprintf("{Name: %q, Field: %q}", m.Name, m.Field)
	case m.Fallible:
		return fmt.Sprintf("{Name: %q, Method: %q, Fallible: true}", m.Name, m.Method)
	}
	return fmt.Sprintf("{Name: %q, Method: %q}", m.Name, m.Method)
}

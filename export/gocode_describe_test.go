package export_test

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/export/internal/gosource"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen"
	"github.com/espalier-bt/espalier/testdata/conformance"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

// description evaluates the calls that describe a tree, which spares compiling a thousand of them.
type description map[string]ast.Expr

var constructors = map[string]any{
	"Node": gen.Node, "Attach": gen.Attach, "When": gen.When, "Local": gen.Local, "Text": gen.Text, "Set": gen.Set,
	"Var": gen.Var, "Key": gen.Key, "Do": gen.Do, "Word": gen.Word, "List": gen.List, "Struct": gen.Struct,
	"Const bool": gen.Const[bool], "Const int": gen.Const[int], "Const int64": gen.Const[int64],
	"Const uint64": gen.Const[uint64], "Const float64": gen.Const[float64], "Const string": gen.Const[string],
}

func (d description) eval(t *testing.T, e ast.Expr) reflect.Value {
	call, _ := e.(*ast.CallExpr)
	if name, ok := e.(*ast.Ident); ok && name.Name == "nil" {
		return reflect.ValueOf((*gen.Operand)(nil))
	} else if call != nil && d[types.ExprString(call.Fun)] != nil {
		return d.eval(t, d[types.ExprString(call.Fun)])
	} else if call == nil || strings.HasSuffix(types.ExprString(call.Fun), "int64") {
		return literal(t, e)
	}
	var args []reflect.Value
	for _, arg := range call.Args {
		args = append(args, d.eval(t, arg))
	}
	function := call.Fun.(*ast.SelectorExpr)
	name := function.Sel.Name
	if _, isMethod := function.X.(*ast.CallExpr); isMethod {
		return d.eval(t, function.X).MethodByName(name).Call(args)[0]
	} else if name == "Const" {
		name += " " + args[0].Type().Name()
	}
	return reflect.ValueOf(constructors[name]).Call(args)[0]
}

func literal(t *testing.T, e ast.Expr) reflect.Value {
	v := must(types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(e)))(t)
	switch types.Default(v.Type).String() {
	case "float64":
		f, _ := constant.Float64Val(v.Value)
		return reflect.ValueOf(f)
	case "uint64":
		n, _ := constant.Uint64Val(v.Value)
		return reflect.ValueOf(n)
	case "int":
		return reflect.ValueOf(int(constant.Val(v.Value).(int64)))
	}
	return reflect.ValueOf(constant.Val(v.Value))
}

// describedIn returns the name and hash in a tree's file, its locals and its root.
func describedIn(t *testing.T, file gosource.File) (tree *exported.Tree, root *exported.Node) {
	source, _, _ := strings.Cut(string(file.Data), "_Codes() ")
	d, order := description{}, []string{}
	for _, declared := range must(parser.ParseFile(token.NewFileSet(), file.Name, source+"()", 0))(t).Decls {
		if f, ok := declared.(*ast.FuncDecl); ok && f.Body != nil {
			d[f.Name.Name], order = f.Body.List[0].(*ast.ReturnStmt).Results[0], append(order, f.Name.Name)
		}
	}
	heading := func(i int) string {
		return literal(t, d[order[0]].(*ast.CompositeLit).Elts[i].(*ast.KeyValueExpr).Value).String()
	}
	tree, root = &exported.Tree{Name: heading(0), KnownHash: heading(1)}, &exported.Node{Class: "Behavior", ID: -1}
	for _, part := range d[order[1]].(*ast.CompositeLit).Elts {
		d.eval(t, part).Interface().(gen.Part)(tree, root)
	}
	return tree, root
}

// sameOperands compares two forms of a node, and returns how many operands that took.
func sameOperands(t *testing.T, scope meta.Scope, text, described *exported.Node) (count int) {
	shape := func(n *exported.Node) []any {
		return []any{n.Class, n.ID, len(n.Properties), len(n.Attachments), len(n.Children), n.Custom == nil}
	}
	if !reflect.DeepEqual(shape(described), shape(text)) {
		t.Fatalf("%v is described as %v", shape(text), shape(described))
	}
	class := scope.Meta.Class(cmp.Or(text.Class, meta.EffectClass))
	parsed := meta.Settings{Class: class, Scope: scope, Lookup: text.Properties.Lookup}
	resolved := meta.Settings{Class: class, Scope: scope, Lookup: described.Properties.Lookup, Term: described.Properties.Term}
	for i, p := range text.Properties {
		if field := class.Field(p.Name); field == nil || field.Kind != meta.OperandField || parsed.Text(p.Name) == "" {
			expect(t, described.Properties[i], p)
			continue
		}
		want, got := must(parsed.Operand(p.Name))(t), must(resolved.Operand(p.Name))(t)
		if count++; described.Properties[i].Term == nil || !sameOperand(got, want) {
			t.Errorf("#%d, %s: %s is described as %+v", text.ID, p.Name, p.Value, got)
		}
	}
	below := func(n *exported.Node) []*exported.Node {
		return append(append([]*exported.Node{n.Custom}, n.Attachments...), n.Children...)
	}
	for i, n := range below(text) {
		if n != nil {
			count += sameOperands(t, scope, n, below(described)[i])
		}
	}
	return count
}

func sameOperand(a, b meta.Operand) bool {
	var parts [2][]any
	var values [2][]meta.Value
	for i, o := range []meta.Operand{a, b} {
		o.Walk(func(o meta.Operand) {
			parts[i] = append(parts[i], o.Form, o.String(), o.Via, o.Class, o.Variable, o.Method, o.Stale.IsZero())
			values[i] = append(values[i], o.Value)
		})
	}
	return slices.Equal(parts[0], parts[1]) && slices.EqualFunc(values[0], values[1], meta.Value.Equal)
}

func checkDescriptions(t *testing.T, m *meta.Meta, trees []*exported.Tree) (operands int) {
	files, _, err := gosource.Generate(m, t.TempDir(), "", gosource.Input{Trees: trees})
	must(0, err)(t)
	files = slices.DeleteFunc(files, func(f gosource.File) bool { return !strings.HasPrefix(f.Name, "tree_") })
	expect(t, len(files), len(trees))
	for _, file := range files {
		described, root := describedIn(t, file)
		tree := trees[slices.IndexFunc(trees, func(tree *exported.Tree) bool { return tree.Name == described.Name })]
		inFile := must(exported.XML.Decode(tree.Name, must(exported.XML.Encode(tree))(t)))(t)
		expect(t, described.Hash(), inFile.Hash())
		expect(t, described.Locals, inFile.Locals)
		blackboard, _ := tree.Properties.Lookup("Blackboard")
		scope := meta.Scope{Meta: m, Agent: m.Agent(tree.AgentType), Blackboard: m.Blackboard(blackboard)}
		for _, local := range tree.Locals {
			scope.Locals = append(scope.Locals, &meta.Member{About: meta.About{Name: local.Name}, Local: true, Type: m.Type(local.Type)})
		}
		operands += sameOperands(t, scope, inFile.Root(), root)
	}
	return operands
}

func TestDescriptionsOfTheConformanceTreesResolveAsTheirText(t *testing.T) {
	archive := conformance.Files(t)
	var trees []*exported.Tree
	must(0, fs.WalkDir(archive, "exported", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path, "exported/meta/") {
			trees = append(trees, must(exported.XML.Decode(path, archive[path].Data))(t))
		}
		return err
	}))(t)
	operands := checkDescriptions(t, conformance.Meta(t, archive), trees)
	t.Logf("%d trees, %d operands", len(trees), operands)
	expect(t, operands > len(trees), true)
}

func treesOf(t *testing.T, w *workspace.Workspace) (trees []*exported.Tree) {
	for _, name := range w.Trees() {
		trees = append(trees, must(export.Tree(must(w.Tree(name))(t)))(t))
	}
	return trees
}

func TestDescriptionsOfTheCorpusResolveAsTheirText(t *testing.T) {
	corpus, operands := shared.Path(t, "behaviac/corpus"), 0
	for file := range manifest(t, corpus) {
		w := must(workspace.Open(filepath.Join(corpus, file)))(t)
		operands += checkDescriptions(t, w.Meta(), treesOf(t, w))
	}
	t.Logf("%d operands", operands)
	expect(t, operands > 0, true)
}

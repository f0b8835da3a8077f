package gosource

import (
	"go/ast"
	"strconv"
	"strings"
)

// memory holds the Go names that the last run gave, as its bindings show them. Keeping
// them stops a change among colliding names from handing one's code to another.
type memory struct {
	// types and nodes are by their names in the meta.
	types, nodes map[string]string
	// methods holds those that were renamed, by the Go name of their agent and their own name in the meta.
	methods map[[2]string]string
}

func recall(bindings *ast.File) memory {
	m := memory{types: map[string]string{}, nodes: map[string]string{}, methods: map[[2]string]string{}}
	agent := "" // that of the Bind which is being read
	for n := range ast.Preorder(bindings) {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		function, instance := call.Fun, ""
		if generic, ok := function.(*ast.IndexExpr); ok {
			function, instance = generic.X, baseName(generic.Index)
		}
		first, second := textOf(call.Args[0]), literalOf(call.Args[len(call.Args)-1])
		switch name := baseName(function); {
		case name == "Bind":
			m.types[first], agent = instance, instance
		case name == "Struct":
			m.types[first] = instance
		case name == "Enum":
			if items, ok := second.Type.(*ast.MapType); ok {
				m.types[first] = baseName(items.Value)
			}
		case name == "Describe" && len(second.Elts) == 1:
			if about, ok := second.Elts[0].(*ast.KeyValueExpr); ok {
				m.methods[[2]string{agent, textOf(about.Value)}] = first
			}
		case strings.HasSuffix(name, bindingSuffix):
			m.nodes[first] = exported(strings.TrimSuffix(name, bindingSuffix))
		}
	}
	return m
}

// textOf returns "" for anything but a string.
func textOf(e ast.Expr) (text string) {
	if literal, ok := e.(*ast.BasicLit); ok {
		text, _ = strconv.Unquote(literal.Value)
	}
	return text
}

// literalOf returns an empty literal for anything but a composite one.
func literalOf(e ast.Expr) *ast.CompositeLit {
	if literal, ok := e.(*ast.CompositeLit); ok {
		return literal
	}
	return &ast.CompositeLit{}
}

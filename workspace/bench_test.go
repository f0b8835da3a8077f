package workspace_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

// wide writes a tree of about the given number of nodes.
func wide(nodes int) string {
	step := node("Condition Opl='"+hp+"' Opr='const int 1'") + node("Action Method='Self.Npc::Say("+hp+")'") + node("Wait")
	return tree(node("Selector", kids(slices.Repeat([]string{node("Sequence", kids(step, step, step))}, nodes/10)...)))
}

// Each benchmark runs at two sizes, ten times apart, to show that cost grows in step.

func BenchmarkEditCheckUndo(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			d := open(b, wide(nodes))
			for b.Loop() {
				ok(b, errors.Join(d.Set(d.Node(2), "Opr", "const int 2"), d.Check().Err(), d.Undo()))
			}
		})
	}
}

func BenchmarkOpenTree(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			d := open(b, wide(nodes))
			for b.Loop() {
				reopen(b, d)
			}
		})
	}
}

func BenchmarkCheckWorkspace(b *testing.B) {
	for _, trees := range []int{200, 2000} {
		b.Run(fmt.Sprint(trees), func(b *testing.B) {
			chain := files{}
			for i := range trees {
				chain[fmt.Sprintf("trees/t%d.xml", i)] = tree(node("Sequence", kids(pair, call(fmt.Sprint("t", (i+1)%trees), ""))))
			}
			dir := project(b, chain)
			for b.Loop() {
				ok(b, must(workspace.Open(dir))(b).Check().Err())
			}
		})
	}
}

package workspace_test

import (
	"fmt"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

// It runs at two sizes, ten times apart, to show that cost grows in step.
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

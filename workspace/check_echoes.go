package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// undeclared holds the codes that say of something that the meta does not declare it.
var undeclared = []string{"unknown-type", "unknown-blackboard", "stale-argument"}

// dropEchoes leaves out what only repeats that there is no meta, which [Workspace.Problems] says once.
func (c *checker) dropEchoes() {
	if c.document.workspace.hasMeta {
		return
	}
	c.problems = slices.DeleteFunc(c.problems, func(p diag.Diagnostic) bool {
		if n := c.document.Node(p.Node.ID); p.Code == "unknown-class" && n != nil {
			_, _, custom := meta.CustomName(n.className)
			return custom
		}
		return slices.Contains(undeclared, p.Code)
	})
}

// callsKnownMethod reports whether an Action's method resolves. Only then can one tell whether its result needs a judge.
func callsKnownMethod(s meta.Settings) bool {
	call, err := s.Operand("Method")
	return err == nil && call.Form == meta.Call
}

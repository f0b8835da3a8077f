// Espalier started this file and never changes it again. It is yours to edit.

package agents

import (
	"fmt"

	"github.com/espalier-bt/espalier/runtime"
)

// Volley is the node Volley.
//
// Each node of each agent has one of its own, so more fields can keep its state.
type Volley struct {
	volleyParams
}

// volleyBinding gives the kind of the node, and the type as which it takes its agent.
var volleyBinding = runtime.ActionNode[Volley, *Sentry]

// Execute is called on each tick.
func (v *Volley) Execute(agent *Sentry, node runtime.Node) runtime.Status {
	return agent.game(fmt.Sprint("Volley ", v.Shots))
}

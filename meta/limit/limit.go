// Package limit holds the bounds that sources, exports and the runtime share, and keeps the use of files within them.
// They lie well above real use, and stop a damaged or hostile file from taking all memory or time.
package limit

import (
	"math"

	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	// FileSize is the most bytes in a file that is read whole.
	FileSize = 128 << 20
	// Nodes is the most in one tree, with its root and what its prefabs add. The runtime numbers them in 16 bits.
	Nodes = math.MaxUint16
	// Depth is the most levels below a tree's root.
	Depth = 1000
)

// Excess says which limit a tree of the given size is past. It is zero if there is none.
func Excess(nodes, depth int) diag.Text {
	switch {
	case depth > Depth:
		return diag.Say("nodes are nested deeper than the limit of %d levels", Depth)
	case nodes > Nodes:
		return diag.Say("the tree has more than the limit of %d nodes", Nodes)
	}
	return diag.Text{}
}

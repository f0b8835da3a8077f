// Package limit holds the bounds that sources, exports and the runtime share, and reads files within them.
// They lie well above real use, and keep a damaged or hostile file from taking all memory or time.
package limit

import "math"

const (
	// FileSize is the most bytes in a file that is read whole.
	FileSize = 128 << 20
	// Nodes is the most in one tree, with its root and what its prefabs add. The runtime numbers them in 16 bits.
	Nodes = math.MaxUint16
	// Depth is the most levels below a tree's root.
	Depth = 1000
)

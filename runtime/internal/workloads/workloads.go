// Package workloads holds the benchmarks' agents. Each can be ticked by its own
// hand-written Tick method, or by the runtime from a tree with the same logic;
// both must end with the same checksum.
package workloads

import (
	"embed"
	"io/fs"
)

//go:embed exported
var files embed.FS

// Exports returns the export folder with the trees decide and crowd.
func Exports() (fs.FS, error) { return fs.Sub(files, "exported") }

// Status is the result of a tick or of an action.
type Status uint8

// The values are the ones behaviac uses.
const (
	Success Status = iota + 1
	Failure
	Running
)

// Sum is a running checksum: 64-bit FNV-1a taken over 32-bit words.
type Sum uint64

// NewSum is the checksum of no words.
const NewSum Sum = 14695981039346656037

// Add returns the checksum extended by words.
func (s Sum) Add(words ...uint32) Sum {
	for _, w := range words {
		s = (s ^ Sum(w)) * 1099511628211
	}
	return s
}

// random is a xorshift32 generator.
type random uint32

// seed returns the generator of the agent with the given index.
func seed(index int) random { return random(uint32(index+1) * 2654435761) }

func (r *random) next() uint32 {
	x := *r
	x ^= x << 13
	x ^= x >> 17
	x ^= x << 5
	*r = x
	return uint32(x)
}

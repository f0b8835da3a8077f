// Package workloads holds the benchmarks' agents. Each can be ticked by its own
// hand-written Tick method, or by the runtime from a tree with the same logic,
// loaded or generated. All must end with the same checksum.
package workloads

import (
	"embed"
	"io/fs"

	"github.com/espalier-bt/espalier/runtime"
)

// OpenGenerated is nil except in a build that has the trees' generated code, which the runtime's tests make.
var OpenGenerated func(fs.FS, ...runtime.Binding) (*runtime.Library, error)

//go:embed exported
var files embed.FS

// Exports returns the export folder with the trees decide and crowd.
func Exports() (fs.FS, error) { return fs.Sub(files, "exported") }

// Decide takes an unpredictable path through its tree in every tick, and finishes.
func Decide() *Workload[Decider] {
	exports, _ := Exports() // the folder is embedded
	return &Workload[Decider]{
		Tree: "decide", Agents: 100, Frames: 10_000, Checksum: 0x2565ed3f39534847,
		New: NewDecider, Fold: (*Decider).Fold, ByHand: tickDeciders,
		Exports: exports, Open: OpenGenerated, Binding: runtime.Bind[Decider]("Decider"),
	}
}

func tickDeciders(all []Decider) {
	for i := range all {
		all[i].Tick()
	}
}

// Crowd mostly resumes one action, in many agents that are out of step.
func Crowd() *Workload[Villager] {
	exports, _ := Exports() // the folder is embedded
	return &Workload[Villager]{
		Tree: "crowd", Agents: 100_000, Frames: 100, Checksum: 0xbbf84e734e6111fa,
		New: NewVillager, Fold: (*Villager).Fold, ByHand: tickVillagers,
		Exports: exports, Open: OpenGenerated, Binding: runtime.Bind[Villager]("Villager"),
	}
}

func tickVillagers(all []Villager) {
	for i := range all {
		all[i].Tick()
	}
}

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

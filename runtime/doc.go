// Package runtime runs exported behavior trees and state machines in a Go
// program. It needs neither cgo nor a display.
//
// A [Library] compiles the trees of an export folder once, against the game's
// structs. A [World] holds a clock, a seed and agents. An [Agent] is the small
// state with which one struct runs its trees:
//
//	library, err := runtime.Open(os.DirFS("exported"), runtime.Bind[Guard]("Guard"))
//	world := library.NewWorld(runtime.Options{Seed: 1})
//	agent, err := world.Spawn(&Guard{}, "guard")
//	for range frames {
//		world.Advance(16 * time.Millisecond)
//		status, err := agent.Tick()
//	}
//
// Nothing is global and nothing reads the wall clock, so the same inputs give
// the same run. A Library can be shared by any number of goroutines; a World and
// its agents belong to one at a time.
package runtime

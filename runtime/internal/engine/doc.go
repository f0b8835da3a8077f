// Package engine compiles exported trees and ticks agents. Package runtime is its public face.
//
// # Programs
//
// A tree is compiled once for each agent class into a program: an immutable
// array of nodes in pre-order. Each node has closures in which every name is
// already an offset. An agent holds one instance of each tree that it runs: a
// single block with the tree's locals and a few bytes for each node that can
// be left Running.
//
// # A tick
//
// run.visit sequences entry, the update check, the work and the exit; the
// node_*.go files only decide. A running tree is not walked from the top. The
// root and each child of a driver (a Parallel, a SelectorLoop or a decorator)
// is an anchor, and bookmarks the deepest node that runs in its region. The next
// tick resumes there, and climbs back when that node finishes.
//
// # Shortcuts
//
// Nested sequences, selectors and if-elses that carry nothing else are folded
// into the outermost one, their head, as a jump table between the nodes below
// (fold.go). Operations on values whose Go type is known get closures made for it
// (direct*.go). A visit passes over anchors and waiting decorators in a loop, and a
// round sets up one recover for all its agents (round.go). None of this changes what a
// game or a trace can see.
//
// # Reactions
//
// Services and interrupts come before the visit (react.go). Each node knows the
// keys that anything below it observes, and whether anything there is polled
// (interest.go), so only the running path is walked, and only when that can matter.
// An interrupt aborts and moves a position. Its anchor is then left with no
// bookmark, and the visit walks down to the new place.
//
// # Generated code
//
// A tree with generated code is compiled like any other, but keeps its node
// states in that code's struct (code.go). A node's visit or an operation is then
// replaced by a generated function, which calls back through a Tick (tick.go) for
// whatever it leaves to the engine. Both leave the same state, so a tracer, a
// snapshot or a reload needs to know of neither. The generator works from an
// Outline (outline.go); code that was made from another outline is not used.
//
// # Editions
//
// A library's meta and programs form an edition, which only grows. A reload makes
// the next one (reload.go), and each world moves its agents there between ticks
// (migrate.go): it captures their state, aborts what does not fit, and rebuilds
// the instances. Snapshots use the same capture and rebuild.
package engine

package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/runtime"
)

// Measure says whose costs the heat map shows.
type Measure uint8

// The measures.
const (
	NoHeat Measure = iota
	OneAgent
	AllAgents
)

// Measure returns what the heat map shows.
func (d *Debugger) Measure() Measure { return d.measure }

// SetMeasure changes it.
func (d *Debugger) SetMeasure(m Measure) error {
	profiler, err := able[Profiler](d, ProfileAll)
	if err != nil && m == AllAgents {
		return err
	}
	if err == nil && (m == AllAgents) != (d.measure == AllAgents) {
		d.profile = nil
		profiler.ProfileAll(m == AllAgents)
	}
	d.measure = m
	d.refresh()
	return nil
}

// A Share is a node's own cost, without its children's.
type Share struct {
	Place runtime.Place
	Cost
	// Heat is its time, or its runs if nothing is timed, as a part of the highest.
	Heat float32
}

func (s Share) String() string {
	switch took := float64(s.Nanoseconds); {
	case s.Nanoseconds == 0:
		return fmt.Sprintf("%d×", s.Runs)
	case s.Nanoseconds < int64(time.Millisecond):
		return fmt.Sprintf("%d× · %.1f µs", s.Runs, took/1e3)
	default:
		return fmt.Sprintf("%d× · %.1f ms", s.Runs, took/1e6)
	}
}

// Profile lists the nodes, costliest first: the watched agent's up to the cursor, or the totals of all agents.
func (d *Debugger) Profile() (shares []Share) {
	if d.measure == AllAgents {
		for place, cost := range d.profile {
			shares = append(shares, Share{Place: place, Cost: cost})
		}
	} else {
		for key, n := range d.State().Nodes {
			shares = append(shares, Share{Place: runtime.Place{Tree: key.Tree, Node: key.Node}, Cost: costOf(n)})
		}
	}
	shares = slices.DeleteFunc(shares, func(s Share) bool { return s.Cost == Cost{} })
	slices.SortFunc(shares, func(a, b Share) int {
		return cmp.Or(
			cmp.Compare(b.Nanoseconds, a.Nanoseconds), cmp.Compare(b.Runs, a.Runs),
			cmp.Compare(a.Place.Tree, b.Place.Tree), a.Place.Node-b.Place.Node,
		)
	})
	for i := range shares {
		if top := shares[0]; top.Nanoseconds > 0 {
			shares[i].Heat = float32(shares[i].Nanoseconds) / float32(top.Nanoseconds)
		} else {
			shares[i].Heat = float32(shares[i].Runs) / float32(max(top.Runs, 1))
		}
	}
	return shares
}

func costOf(n timeline.Node) Cost { return Cost{cmp.Or(n.Runs, n.Tests), int64(n.Took)} }

package behaviac

import (
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

const maxRunning = 1024

// A visit is a node between its entry and its exit.
type visit struct {
	runtime.Place
	source *workspace.Node // nil if the workspace does not have it
	parent *visit          // nil for the root of a tree that no node has called
	// below is the time that the profiler has reported for its children, since it last reported the node.
	below time.Duration
}

func (v *visit) within(other *visit) bool {
	for ; v != nil; v = v.parent {
		if v == other {
			return true
		}
	}
	return false
}

func (v *visit) top() *visit {
	for v.parent != nil {
		v = v.parent
	}
	return v
}

// A path is an agent's running nodes in order of entry. The game never says what runs, and entries
// and exits need not pair up. The last node is in the current tree; other trees wait for it to end.
type path []*visit

func (p *path) enter(place runtime.Place, source *workspace.Node) *visit {
	v := &visit{Place: place, source: source}
	if v.parent = p.parentOf(v); v.parent == nil && source != nil && source.Parent() != nil {
		// The entries above it were missed: the snapshot for an editor that attaches leaves subtrees out.
		v.parent = p.enter(placeOf(source.Parent()), source.Parent())
	}
	if stale := p.last(func(o *visit) bool { return o.Place == place && o.parent == v.parent }); stale != nil {
		p.drop(stale) // it was reset, which sends no exits
	}
	if len(*p) == maxRunning {
		p.drop((*p)[0])
		v.parent = p.parentOf(v)
	}
	*p = append(*p, v)
	return v
}

func (p *path) exit(place runtime.Place) *visit {
	v := p.last(func(o *visit) bool { return o.Place == place })
	if v == nil {
		return &visit{Place: place}
	}
	p.drop(v)
	return v
}

func (p *path) drop(v *visit) {
	*p = slices.DeleteFunc(*p, func(o *visit) bool { return o.within(v) })
}

func (p path) last(fits func(*visit) bool) *visit {
	for _, v := range slices.Backward(p) {
		if fits(v) {
			return v
		}
	}
	return nil
}

func (p path) parentOf(v *visit) *visit {
	if v.Node == workspace.RootID {
		return p.last(func(o *visit) bool {
			return o.Class == callClass && p.last(func(child *visit) bool { return child.parent == o }) == nil
		})
	}
	return p.last(func(o *visit) bool {
		return o.Tree == v.Tree && o.Node != v.Node && (o.source == nil || v.source == nil || o.source.Contains(v.source))
	})
}

// current lists the nodes of the current tree and its subtrees, children before their parents.
func (p path) current() (running []*visit) {
	for _, v := range slices.Backward(p) {
		if len(running) == 0 || v.top() == running[0].top() {
			running = append(running, v)
		}
	}
	return running
}

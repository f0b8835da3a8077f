package engine

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

var errInTick = diag.Say("snapshots are taken and restored between ticks, not from inside one")

// photographer takes one snapshot.
type photographer struct {
	capture
	world *World
	name  func(object any) string
	// handles holds the agents by each of their addresses, and the stubs met so far.
	handles  map[host.Pointer]host.Handle
	snapshot saved.Snapshot
}

func (w *World) newPhotographer(name func(object any) string) *photographer {
	p := &photographer{capture: capture{moment: w.moment()}, world: w, name: name}
	p.encode = p.handleOf
	return p
}

// Snapshot returns the agent's state. name, which may be nil, names the game's objects.
func (a *Agent) Snapshot(name func(object any) string) ([]byte, error) {
	switch a.state {
	case gone:
		return nil, a.unavailable()
	case acting:
		return nil, a.misuse(errInTick)
	}
	p := a.world.newPhotographer(name)
	p.snapshot.Agent = p.whole(a)
	return p.develop()
}

// Snapshot returns the state of the world and all its agents.
func (w *World) Snapshot(name func(object any) string) ([]byte, error) {
	if w.isBusy() {
		return nil, errInTick
	}
	p := w.newPhotographer(name)
	s := &saved.World{Now: w.now, Frame: w.frame, Seed: w.seed, Spawned: w.spawned, Instances: map[string]host.Handle{}}
	if s.Round = w.round; w.schedule != nil {
		s.Budget = w.schedule.budget
	}
	p.snapshot.World = s
	for i, instance := range w.edition.Meta().Instances {
		if ref := w.instances[i]; ref.Self != nil {
			s.Instances[instance.Name], _ = p.handleOf(ref.Referent()) // at worst it goes by this name
		}
	}
	for name, cell := range sorted(w.edition.types.StaticsIn(w.statics)) {
		p.errors = append(p.errors, p.take(&s.Statics, name, cell))
	}
	for _, a := range w.Agents() {
		s.Agents = append(s.Agents, p.whole(a))
	}
	return p.develop()
}

func (p *photographer) whole(a *Agent) *saved.Agent {
	if a.rare != nil && a.rare.inspection != nil {
		a.doubtKeys() // as a restore does, so that the same tests are traced from here on either way
	}
	s := p.trees(a)
	var err error
	if s.Variables, err = p.properties(a.ref(), a.stored); err != nil {
		p.errors = append(p.errors, a.misuse(err))
	}
	return s
}

func (p *photographer) develop() ([]byte, error) {
	if err := errors.Join(p.errors...); err != nil {
		return nil, err
	}
	return p.snapshot.Encode()
}

func (p *photographer) handleOf(referent host.Referent) (host.Handle, error) {
	if referent.Object != nil && p.name != nil {
		if name := p.name(referent.Object); name != "" {
			return host.Handle{Name: name}, nil
		}
	}
	ref := referent.Ref
	if handle, known := p.known()[ref.Self]; known {
		return handle, nil
	}
	// A world's stubs are its own to save, but the game's structs are not.
	if ref.Self != nil && (!ref.Class.IsStub() || p.snapshot.World == nil) {
		for i, instance := range p.world.instances {
			if instance.Self == ref.Self {
				return host.Handle{Instance: p.world.edition.Meta().Instances[i].Name}, nil
			}
		}
	}
	if referent.Object != nil {
		return host.Handle{}, diag.Say("it holds a %s that is no agent of this world, and SnapshotOptions.Name gives it no name", fmt.Sprintf("%T", referent.Object))
	}
	stub := &saved.Stub{Type: ref.Class.Agent.Name}
	p.snapshot.Stubs = append(p.snapshot.Stubs, stub)
	p.handles[ref.Self] = host.Handle{Stub: len(p.snapshot.Stubs)}
	var err error
	stub.Variables, err = p.properties(ref, nil)
	return p.handles[ref.Self], err
}

// known is made on first use, so that an agent with no references costs the same in any crowd.
func (p *photographer) known() map[host.Pointer]host.Handle {
	if p.handles == nil {
		p.handles = map[host.Pointer]host.Handle{}
		for _, a := range p.world.Agents() {
			p.handles[a.self] = host.Handle{Agent: a.ID()}
			for offset := range a.class.Bases() {
				p.handles[host.Add(a.self, offset)] = host.Handle{Agent: a.ID()}
			}
		}
	}
	return p.handles
}

// sorted ranges over a map in the order of its keys.
func sorted[V any](m map[string]V) iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}

package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// owner compiles the part of an operand before the dot, for one that is not Self.
// declarer is the type that declares the member, and lacks says why a class cannot serve it.
func (b *builder) owner(o meta.Operand, declarer *meta.Agent, lacks func(*host.Class) error) (func(*run) host.Ref, error) {
	name := o.Owner
	if o.Via == nil {
		instance := b.Meta().Instance(name)
		number := slices.Index(b.Meta().Instances, instance)
		return func(r *run) host.Ref {
			ref := r.world.instances[number]
			if ref.Self == nil {
				r.fail(diag.Say("no agent is bound to the instance %s", name))
			}
			return ref
		}, b.checkOwners(b.Meta().Agent(instance.Class), declarer, lacks)
	}
	via, err := b.variable(meta.Operand{Owner: meta.Self, Variable: o.Via}, reads)
	return func(r *run) (ref host.Ref) {
		if cell := via.fetch(r); cell.OK() {
			if ref = cell.Ref(); ref.Self == nil && r.world.standsIn {
				ref = r.world.standIn(o.Via.Type)
				cell.SetRef(ref)
			} else if ref.Self == nil {
				r.fail(diag.Say("%s is null", name))
			}
		}
		return ref
	}, host.Join(err, b.checkOwners(o.Via.Type.Agent, declarer, lacks))
}

// StandInForNulls has a variable that is null given a stub when a tree uses it as an owner.
func (w *World) StandInForNulls() { w.standsIn = true }

func (w *World) standIn(t *meta.Type) host.Ref { return w.edition.types.Stub(t.Agent).New() }

// checkOwners refuses a member of another agent if no bound struct that it could be has the member.
func (b *builder) checkOwners(owner, declarer *meta.Agent, lacks func(*host.Class) error) (first error) {
	if b.class.IsStub() {
		return nil // the other agents may be stubs too
	}
	if !owner.Is(declarer) {
		owner = declarer
	}
	for _, class := range b.types.BoundBelow(owner) {
		err := lacks(class)
		if err == nil {
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}

// register lets other agents' trees find an agent's custom properties from a
// pointer to its struct, or to a base inside it.
func (w *World) register(a *Agent) {
	w.storing[a.self] = a
	for offset := range a.class.Bases() {
		w.storing[host.Add(a.self, offset)] = a
	}
}

func (w *World) unregister(a *Agent) {
	if w.storing[a.self] != a {
		return
	}
	delete(w.storing, a.self)
	for offset := range a.class.Bases() {
		delete(w.storing, host.Add(a.self, offset))
	}
}

package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// catchUp moves the world to the library's newest edition, if that is safe just now.
func (w *World) catchUp() {
	if next := w.edition.newest.Load(); next != w.edition && next != w.declined && !w.isBusy() {
		w.migrate(next)
	}
}

var errReloading = diag.Say("the world is reloading its trees")

// migration moves the agents of one world to another edition.
type migration struct {
	world *World
	next  *edition
	// heirs holds the program that follows each old one, or nil.
	heirs map[*program]*program
	// stubs says where each stub is under a new meta.
	stubs map[host.Pointer]host.Ref
}

func (w *World) migrate(next *edition) {
	m := &migration{world: w, next: next, heirs: map[*program]*program{}, stubs: map[host.Pointer]host.Ref{}}
	agents := w.Agents()
	w.nursery = nursery{} // it holds the old programs
	// A reload vouches only for trees that were in use by then.
	for _, a := range agents {
		for _, inst := range a.instances() {
			if m.heir(inst.program) == nil {
				w.declined = next
				a.report(a.errorAt(inst, 0, diag.Say("the world keeps its old trees, because this one cannot be loaded any more")))
				return
			}
		}
	}
	w.freeze(errReloading, agents, func() {
		stale := slices.DeleteFunc(slices.Clone(agents), func(a *Agent) bool { return !slices.ContainsFunc(a.instances(), m.isStale) })
		for _, a := range stale {
			a.whileFrozen(m.yieldAll)
		}
		for _, a := range stale {
			m.move(a)
		}
		if next.types != w.edition.types {
			m.moveShared()
		}
		w.edition, w.declined = next, nil
	})
}

func (m *migration) heir(old *program) *program {
	p, known := m.heirs[old]
	if !known {
		if class := m.next.types.Counterpart(old.class); class != nil {
			p = m.next.finder(class)(old.name)
		}
		m.heirs[old] = p
	}
	return p
}

func (m *migration) isStale(inst *instance) bool {
	return m.heir(inst.program) != inst.program || slices.ContainsFunc(inst.program.holders, func(n *node) bool {
		sub, plan := inst.subtreeOf(n), inst.planOf(n)
		return sub != nil && m.isStale(sub) || plan != nil && m.isStaleStep(plan)
	})
}

func (m *migration) isStaleStep(s *step) bool {
	return s.subtree != nil && m.isStale(s.subtree) || slices.ContainsFunc(s.children, m.isStaleStep)
}

func (m *migration) yieldAll(r *run) {
	for _, inst := range r.agent.instances() {
		r.use(inst)
		m.yield(r)
	}
}

// yield aborts what cannot go on in the current instance and its subtrees, while the old code is still there to do it.
func (m *migration) yield(r *run) {
	inst := r.instance()
	heir := m.heir(inst.program)
	state := (&capture{agent: r.agent}).tree(inst)
	if heir == nil || !m.next.finder(heir.class).keepsPlace(heir, state) {
		r.abandonTree(inst)
	}
	for _, n := range inst.program.holders {
		switch sub := inst.subtreeOf(n); {
		case sub == nil:
		case heir == nil || heir.heir(inst.program.identity(n)) == nil:
			r.within(sub, r.release)
		default:
			r.within(sub, func() { m.yield(r) })
		}
	}
}

func (m *migration) move(a *Agent) {
	w, old, oldStored := m.world, a.ref(), a.stored
	ref := m.moved(old)
	state := (&capture{moment: w.moment()}).trees(a)
	a.install((&rebuild{moment: w.moment(), edition: m.next, adapts: true, moved: m.moved}).trees(a, ref.Class, state))
	if a.rare != nil {
		a.rare.forget() // what it has seen were the old edition's variables
	}
	if ref == old {
		return
	}
	w.unregister(a)
	if a.class, a.self, a.stored = ref.Class, ref.Self, nil; !ref.Class.IsStub() && ref.Class.Stored != nil {
		a.stored = ref.Class.Stored.New()
		w.register(a)
		m.carry(ref, a.stored, old, oldStored)
	}
}

// moved returns an agent as the new edition knows it. A stub gets new memory, since its type may have changed.
func (m *migration) moved(old host.Ref) host.Ref {
	if old.Self == nil || m.next.types == m.world.edition.types {
		return old
	}
	class := m.next.types.Counterpart(old.Class)
	switch {
	case class == nil:
		return host.Ref{}
	case !class.IsStub():
		return host.Ref{Class: class, Self: old.Self}
	}
	ref, known := m.stubs[old.Self]
	if !known {
		ref = class.New()
		m.stubs[old.Self] = ref
		m.carry(ref, nil, old, nil)
	}
	return ref
}

// carry copies the properties that the runtime keeps.
func (m *migration) carry(to host.Ref, stored host.Pointer, from host.Ref, oldStored host.Pointer) {
	for _, p := range to.Class.Properties {
		i := slices.IndexFunc(from.Class.Properties, func(old *host.Property) bool { return old.Member.Name == p.Member.Name })
		if i < 0 || p.Home != host.InStored && !to.Class.IsStub() {
			continue
		}
		if cell, old := propertyIn(p, to, stored), propertyIn(from.Class.Properties[i], from, oldStored); cell.OK() && old.OK() {
			cell.Carry(old, m.moved)
		}
	}
}

// moveShared lays out the statics and instances for a new meta.
func (m *migration) moveShared() {
	w := m.world
	statics, old := m.next.types.Statics.New(), w.edition.types.StaticsIn(w.statics)
	for name, cell := range m.next.types.StaticsIn(statics) {
		if old[name].OK() {
			cell.Carry(old[name], m.moved)
		}
	}
	instances := make([]host.Ref, len(m.next.Meta().Instances))
	for i, instance := range m.next.Meta().Instances {
		ref := m.moved(w.instanceNamed(instance.Name))
		if agent := m.next.Meta().Agent(instance.Class); agent != nil && ref.Self != nil && ref.Class.Agent.Is(agent) {
			instances[i] = ref
		}
	}
	w.statics, w.instances = statics, instances
}

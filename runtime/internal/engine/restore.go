package engine

import (
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

// RestoreOptions are those of package runtime.
type RestoreOptions struct {
	Find   func(name string) any
	Object func(id uint64, agentType string) any
	Adapt  bool
}

var errRestoring = diag.Say("the world is being restored")

// restorer reads a whole snapshot before it changes anything, so that one that fails leaves all as it was.
type restorer struct {
	rebuild
	RestoreOptions
	world    *World
	snapshot *saved.Snapshot
	// agents are the restored ones, by their ids in the snapshot.
	agents  map[uint64]*Agent
	stubs   []host.Ref
	commits []func()
}

func (w *World) newRestorer(data []byte, options RestoreOptions) (*restorer, error) {
	if w.isBusy() {
		return nil, errInTick
	}
	snapshot, err := saved.Decode(data)
	if err != nil {
		return nil, diag.Say("the snapshot cannot be read: %s", diag.Because(err))
	}
	w.catchUp()
	r := &restorer{
		rebuild:        rebuild{moment: w.moment(), edition: w.edition, adapts: options.Adapt},
		RestoreOptions: options, world: w, snapshot: snapshot, agents: map[uint64]*Agent{},
	}
	r.decode = r.referent
	for _, s := range snapshot.Stubs {
		if s == nil {
			return nil, errDamaged
		}
		class, err := r.classOf(s.Type, true)
		if err != nil {
			return nil, err
		}
		r.stubs = append(r.stubs, class.New())
	}
	return r, nil
}

func (r *restorer) classOf(agentType string, stub bool) (*host.Class, error) {
	agent := r.edition.Meta().Agent(agentType)
	switch {
	case agent == nil:
		return nil, diag.Say("the type %s is not declared", agentType)
	case stub:
		return r.edition.types.Stub(agent), nil
	case r.edition.types.Bound(agent) == nil:
		return nil, diag.Say("no Go struct is bound to the type %s", agentType)
	}
	return r.edition.types.Bound(agent), nil
}

// Restore gives the agent the state in an agent's snapshot.
func (a *Agent) Restore(data []byte, options RestoreOptions) error {
	if a.state == gone {
		return a.unavailable()
	}
	r, err := a.world.newRestorer(data, options)
	if err != nil {
		return a.misuse(err)
	}
	s := r.snapshot.Agent
	if s == nil {
		return a.misuse(diag.Say("the snapshot is of a world, not of an agent"))
	} else if r.edition.Meta().Agent(s.Type) != a.class.Agent {
		return a.misuse(diag.Say("the snapshot is of a %s", s.Type))
	}
	r.agents[s.ID] = a
	r.stageAgent(a, s)
	r.commits = append(r.commits, func() {
		a.SetPriority(s.Priority)
		a.SetInterval(int(s.Interval))
		a.SetIndependent(s.Independent)
	})
	return r.commit([]*Agent{a})
}

// Restore replaces the world's clock, shared values and agents by those in a world's snapshot.
func (w *World) Restore(data []byte, options RestoreOptions) error {
	r, err := w.newRestorer(data, options)
	if err != nil {
		return err
	}
	s := r.snapshot.World
	if s == nil {
		return diag.Say("the snapshot is of an agent, not of a world")
	} else if s.Now < 0 || s.Frame < 0 || s.Round < 0 {
		return errDamaged
	}
	r.moment = moment{int64(s.Now), s.Frame}
	agents, err := r.cast(s)
	if err != nil {
		return err
	}
	for i, a := range agents {
		r.stageAgent(a, s.Agents[i])
	}
	statics, instances := r.shared(s)
	r.commits = append(r.commits, func() {
		for _, a := range w.agents {
			if r.agents[a.ID()] != a {
				a.state = gone
			}
		}
		w.now, w.frame, w.seed, w.spawned = s.Now, s.Frame, s.Seed, s.Spawned
		w.agents, w.gone, w.statics, w.instances = agents, 0, statics, instances
		w.restoreSchedule(s)
		clear(w.storing)
		for _, a := range agents {
			if a.stored != nil {
				w.register(a)
			}
		}
	})
	return r.commit(w.Agents())
}

// cast finds or makes the agents of a world's snapshot.
func (r *restorer) cast(world *saved.World) (agents []*Agent, err error) {
	last := uint64(0)
	for _, s := range world.Agents {
		if s == nil || s.ID <= last || s.ID > min(world.Spawned, maxID) {
			return nil, errDamaged
		}
		a, err := r.castOne(s)
		if err != nil {
			return nil, &Error{Agent: fmt.Sprintf("%s#%d", s.Type, s.ID), Cause: err}
		}
		agents, r.agents[s.ID], last = append(agents, a), a, s.ID
	}
	return agents, nil
}

func (r *restorer) castOne(s *saved.Agent) (*Agent, error) {
	class, err := r.classOf(s.Type, s.Stub)
	if err != nil {
		return nil, err
	}
	var ref host.Ref
	if r.Object != nil && !s.Stub {
		if object := r.Object(s.ID, s.Type); object != nil {
			if ref = r.edition.types.RefOf(object); ref.Self == nil || ref.Class.Agent != class.Agent {
				return nil, diag.Say("the Go type %s cannot stand for %s", fmt.Sprintf("%T", object), s.Type)
			}
		}
	}
	a := r.world.Agent(s.ID)
	if a != nil && a.class.Agent == class.Agent && a.class.IsStub() == s.Stub && (ref.Self == nil || ref == a.ref()) {
		return a, nil
	}
	if ref.Self == nil {
		ref = class.New()
	}
	if a = r.world.newAgent(ref, s.ID); !s.Stub && ref.Class.Stored != nil {
		a.stored = ref.Class.Stored.New()
	}
	return a, nil
}

func (r *restorer) shared(s *saved.World) (statics host.Pointer, instances []host.Ref) {
	statics = r.edition.types.Statics.New()
	for name, cell := range sorted(r.edition.types.StaticsIn(statics)) {
		r.errors = append(r.errors, r.put(cell, s.Statics, name))
	}
	m := r.edition.Meta()
	instances = make([]host.Ref, len(m.Instances))
	for i, instance := range m.Instances {
		handle, bound := s.Instances[instance.Name]
		if !bound {
			continue
		}
		referent, err := r.referent(handle)
		cell := r.edition.types.Native(m.Type(instance.Class)).New()
		if err == nil && (m.Agent(instance.Class) == nil || !cell.SetReferent(referent)) {
			err = diag.Say("the object is not a %s", instance.Class)
		}
		if err != nil {
			r.errors = append(r.errors, diag.Say("instance %s: %s", instance.Name, diag.Because(err)))
		} else {
			instances[i] = cell.Ref()
		}
	}
	return statics, instances
}

func (r *restorer) stageAgent(a *Agent, s *saved.Agent) {
	trees := r.trees(a, a.class, s)
	if err := r.stageProperties(a.ref(), a.stored, s.Variables); err != nil {
		r.fail(Place{}, err)
	}
	r.commits = append(r.commits, func() {
		a.install(trees)
		a.random = random(s.Random)
	})
}

func (r *restorer) stageProperties(owner host.Ref, stored host.Pointer, set saved.Variables) (err error) {
	for _, p := range owner.Class.Properties {
		cell := propertyIn(p, owner, stored)
		if _, given := set[p.Member.Name]; !given || !cell.OK() {
			continue
		}
		value := cell.Copy()
		err = errors.Join(err, r.put(value, set, p.Member.Name))
		r.commits = append(r.commits, func() {
			if cell.Overwrite(value); p.Home == host.InAccessors {
				r.errors = append(r.errors, p.Setter.Invoke(owner.Self, []host.Pointer{cell.At}, nil))
			}
		})
	}
	return err
}

// commit gives game code the Exits that the replaced agents owe it, and then makes the changes.
func (r *restorer) commit(replaced []*Agent) error {
	for i, s := range r.snapshot.Stubs {
		r.errors = append(r.errors, r.stageProperties(r.stubs[i], nil, s.Variables))
	}
	if err := errors.Join(r.errors...); err != nil {
		return err
	}
	r.world.freeze(errRestoring, replaced, func() {
		for _, a := range replaced {
			a.whileFrozen((*run).releaseAll)
		}
		for _, change := range r.commits {
			change()
		}
	})
	return errors.Join(r.errors...)
}

func (r *run) releaseAll() {
	for _, inst := range r.agent.instances() {
		r.use(inst)
		r.release()
	}
}

func (r *restorer) referent(handle host.Handle) (host.Referent, error) {
	switch {
	case handle.Name != "" && r.Find == nil:
		return r.lose(diag.Say("it names the object %q, and RestoreOptions.Find is not set", handle.Name))
	case handle.Name != "":
		object := r.Find(handle.Name)
		return host.Referent{Ref: r.edition.types.RefOf(object), Object: object}, nil
	case handle.Instance != "":
		if ref := r.world.instanceNamed(handle.Instance); ref.Self != nil {
			return ref.Referent(), nil
		}
		return r.lose(diag.Say("no agent is bound to the instance %s", handle.Instance))
	case handle.Stub > 0 && handle.Stub <= len(r.stubs):
		return r.stubs[handle.Stub-1].Referent(), nil
	}
	a := r.agents[handle.Agent]
	if a == nil && r.snapshot.World == nil {
		a = r.world.Agent(handle.Agent)
	}
	if a == nil {
		return r.lose(diag.Say("this world has no agent #%d", handle.Agent))
	}
	return a.ref().Referent(), nil
}

func (r *restorer) lose(why diag.Text) (host.Referent, error) {
	r.lost = true
	return host.Referent{}, why
}

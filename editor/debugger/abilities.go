package debugger

import (
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

var (
	errNoSource = error(diag.Say("nothing is running"))
	errInPast   = error(diag.Say("this source cannot change its past; go to the latest tick first"))
)

// able returns the source as the interface of an ability, or why it lacks that.
func able[T any](d *Debugger, ability Ability) (it T, err error) {
	switch {
	case d.source == nil:
		return it, errNoSource
	case d.ended != nil && ability != Explaining:
		return it, d.ended
	}
	if err := d.source.Lacks(ability); err != nil {
		return it, err
	}
	it, ok := d.source.(T)
	if !ok {
		return it, diag.Say("%s cannot do that", d.source.Title())
	}
	return it, nil
}

// Lacks says why a thing cannot be done at the cursor. It is nil if it can.
func (d *Debugger) Lacks(ability Ability) error {
	if _, err := able[Source](d, ability); err != nil {
		return err
	}
	if alters := ability == Editing || ability == Firing || ability == Forcing; alters && d.InPast() && d.Lacks(Rewinding) != nil {
		return errInPast
	}
	return nil
}

// alter changes the run at the cursor, which in the past means rewinding to there.
func alter[T any](d *Debugger, ability Ability, change func(T) error) error {
	it, err := able[T](d, ability)
	if err == nil {
		err = d.Lacks(ability)
	}
	if err == nil {
		err = d.Rewind()
	}
	if err != nil {
		return err
	}
	defer d.refresh()
	return change(it)
}

// Set gives a variable, named as in a trace, the value of a literal.
func (d *Debugger) Set(variable, literal string) error {
	return alter(d, Editing, func(e Editor) error {
		err := e.Set(variable, literal)
		if err == nil {
			d.edits[variable] = literal
		}
		return err
	})
}

// Fire fires an event at the watched agent.
func (d *Debugger) Fire(event string, literals []string) error {
	return alter(d, Firing, func(f Firer) error { return f.Fire(event, literals) })
}

// Force fixes a node's result at Success or Failure. The zero Status frees it.
func (d *Debugger) Force(tree string, node int, result runtime.Status) error {
	if err := d.versionError(tree, d.timeline.Latest()); err != nil && d.Lacks(Rewinding) != nil {
		return err
	}
	return alter(d, Forcing, func(Forcer) error { return d.force(timeline.KeyOf(tree, node), result) })
}

func (d *Debugger) force(key timeline.Key, result runtime.Status) error {
	forcer, err := able[Forcer](d, Forcing)
	if err != nil {
		return err
	}
	if forcer.Force(d.spelling(key.Tree), key.Node, result); result == 0 {
		delete(d.forced, key)
	} else {
		d.forced[key], d.forcedAfter[key] = result, d.timeline.Latest().Tick
	}
	return nil
}

// Forced returns the result at which a node is fixed, or 0.
func (d *Debugger) Forced(tree string, node int) runtime.Status {
	return d.forced[timeline.KeyOf(tree, node)]
}

func (d *Debugger) wasForced(n *workspace.Node, tick int64) bool {
	key := timeline.KeyOf(n.Document().Name(), n.ID())
	return d.forced[key] != 0 && tick > d.forcedAfter[key]
}

// Push has the game take up the editor's version of each tree that it runs in another.
func (d *Debugger) Push() error {
	pusher, err := able[Pusher](d, Pushing)
	if err != nil {
		return err
	}
	defer d.refresh()
	trees := d.outdated(d.timeline.Latest())
	if err := pusher.Push(trees...); err != nil {
		return err
	}
	for _, tree := range trees {
		d.pushed[tree] = d.exportOf(tree).hash
	}
	return nil
}

// RunOn goes back to the end of the cursor's tick, and runs on from there.
func (d *Debugger) RunOn() error {
	if err := d.Rewind(); err != nil {
		return err
	}
	d.Play()
	return nil
}

// Rewind takes the source back to the end of the cursor's tick, if that is in the past, and leaves it paused.
func (d *Debugger) Rewind() error {
	if !d.InPast() {
		return nil
	}
	rewinder, err := able[Rewinder](d, Rewinding)
	if err != nil {
		return err
	}
	tick := d.State().Tick
	if err := rewinder.Rewind(tick); err != nil {
		return err
	}
	d.backlog, d.past = News{}, nil
	d.forgetAfter(tick)
	clear(d.edits)
	return nil
}

func (d *Debugger) forgetAfter(tick int64) {
	if d.Lacks(Rewinding) == nil {
		d.timeline.Branch(tick)
	} else {
		d.timeline.Cut(tick)
	}
	for key, after := range d.forcedAfter {
		d.forcedAfter[key] = min(after, tick)
	}
	if d.cutLog(tick); d.past != nil && d.past.Tick > tick {
		d.past, d.replay = nil, nil
	}
}

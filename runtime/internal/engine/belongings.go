package engine

import (
	"math"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/runtime/internal/saved"
)

// This file captures and rebuilds what an agent has besides its trees: keys, shared cooldowns, its queue and its turn.

func (c *capture) belongings(a *Agent, s *saved.Agent, trees []*instance) {
	note := func(err error) {
		if err != nil {
			c.errors = append(c.errors, a.misuse(err))
		}
	}
	if ring, types := a.rare.keys, a.world.edition.types; ring != nil {
		for _, key := range types.Keys {
			if !key.Synced && ring.blocks[key.Board] != nil {
				note(c.take(&s.Keys, key.FullName(), ring.cell(types, key)))
			}
		}
	}
	s.Cooldowns = map[string]int64{}
	for _, t := range a.rare.cooldowns {
		if t.until > c.now {
			s.Cooldowns[t.tag] = t.until - c.now
		}
	}
	q := a.rare.queue
	if q == nil {
		return
	}
	s.Queue = &saved.Queue{Capacity: q.capacity, Paused: q.paused}
	for _, inst := range q.trees {
		s.Queue.Trees = append(s.Queue.Trees, slices.Index(trees, inst))
	}
	for _, queued := range q.commands {
		command := saved.Command{Tree: slices.Index(trees, queued.instance), Priority: queued.priority}
		for i, arg := range queued.args {
			command.Types = append(command.Types, arg.Shape.Type.Name)
			note(c.take(&command.Args, strconv.Itoa(i), arg))
		}
		s.Queue.Commands = append(s.Queue.Commands, command)
	}
}

func (b *rebuild) keys(values saved.Variables) *keyring {
	if len(values) == 0 {
		return nil
	}
	types := b.edition.types
	ring := newKeyring(types)
	for _, key := range types.Keys {
		if _, given := values[key.FullName()]; given && !key.Synced {
			if err := b.put(ring.cell(types, key), values, key.FullName()); err != nil {
				b.fail(Place{}, err)
			}
		}
	}
	return ring
}

func (b *rebuild) cooldowns(left map[string]int64) (all []tagged) {
	for tag, length := range sorted(left) {
		all = append(all, tagged{tag, b.now + min(length, math.MaxInt64-b.now)})
	}
	return all
}

func (b *rebuild) queue(s *saved.Queue, pick func(...int) []*instance) *queue {
	if s == nil {
		return nil
	}
	q := &queue{capacity: max(s.Capacity, 1), paused: s.Paused, trees: pick(s.Trees...)}
	for _, queued := range s.Commands {
		c := &command{instance: pick(queued.Tree)[0], priority: queued.Priority}
		if !slices.Contains(s.Trees, queued.Tree) {
			b.fail(Place{}, errDamaged)
		}
		for i, name := range queued.Types {
			c.args = append(c.args, b.edition.types.Native(b.edition.Meta().Type(name)).New())
			if err := b.put(c.args[i], queued.Args, strconv.Itoa(i)); err != nil {
				b.fail(Place{}, err)
			}
		}
		q.commands = append(q.commands, c)
	}
	return q
}

func (a *Agent) savedTurn() saved.Turn {
	if a.world.schedule == nil {
		return saved.Turn{}
	}
	t := a.turn()
	s := saved.Turn{Priority: t.priority, Phase: t.phase, Wait: t.due - a.world.round, Independent: t.independent}
	if t.interval > 1 {
		s.Interval = t.interval
	}
	return s
}

func (w *World) restoreSchedule(world *saved.World) {
	w.round, w.schedule = world.Round, nil
	if world.Budget <= 0 && !slices.ContainsFunc(world.Agents, func(a *saved.Agent) bool { return a.Turn != saved.Turn{} }) {
		return
	}
	w.SetBudget(world.Budget)
	s := w.schedule
	for i, a := range world.Agents {
		interval := min(max(a.Interval, 1), maxInterval)
		s.turns[i] = turn{a.Priority, w.round + max(min(a.Wait, maxInterval), -maxID), interval, max(a.Phase, 0) % interval, a.Independent}
		s.join(&s.turns[i])
	}
	for _, l := range s.loads {
		l.uneven = true
	}
}

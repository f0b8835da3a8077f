package behaviac

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	maxAgents    = 50_000
	maxVariables = 1024
)

type agent struct {
	record.Agent
	// spelling is Type#instance, in the game's own bytes.
	spelling string
	running  path
	status   runtime.Status
	values   map[string]string
	// inner is the tree of its last step, even if that has ended.
	inner string
	// jumped is set from the start of a tree to the entry of its root.
	jumped bool
}

// agentOf splits text into an agent and what follows it after a space. It returns nil if there is none.
func (r *reader) agentOf(text string) (a *agent, rest string) {
	spelling, rest := cutLast(text, " ")
	// A tree's name may hold spaces as an agent's may, so one that is known decides.
	for longer := spelling; strings.Contains(longer, " ") && r.named[spelling] == nil; {
		longer, _ = cutLast(longer, " ")
		if tail := text[len(longer)+1:]; r.trees.has(tail) {
			spelling, rest = longer, tail
		}
	}
	if a = r.named[spelling]; a != nil {
		return a, rest
	}
	class, name, ok := strings.Cut(spelling, "#")
	if !ok {
		return nil, ""
	}
	if len(r.agents) == maxAgents {
		r.tell(diag.Say("the game has more than %d agents, and the rest are left out", maxAgents))
		return nil, ""
	}
	a = &agent{
		Agent:    record.Agent{ID: uint64(len(r.agents) + 1), Type: readable(class), Name: readable(name)},
		spelling: spelling, values: map[string]string{},
	}
	r.named[spelling], r.agents, r.listChanged = a, append(r.agents, a), true
	if r.watched == nil {
		r.watched = a
		r.noteUnreported()
	}
	return a, rest
}

// property reads AGENT NAME->VALUE.
func (r *reader) property(body string) (ok bool) {
	head, text, ok := strings.Cut(body, "->")
	if !ok {
		return false
	}
	a, name := r.agentOf(head)
	if a == nil {
		return false
	}
	name, declared := r.variable(a, readable(name[strings.LastIndex(name, ":")+1:]))
	old, known := a.values[name]
	value := literal(declared, readable(text))
	if known && old == value || !known && len(a.values) == maxVariables {
		return true
	}
	a.values[name] = value
	trace := runtime.Trace{Kind: runtime.Found, Name: name, Right: value}
	if known {
		trace.Kind, trace.Left = runtime.Changed, old
	}
	r.note(a, trace)
	return true
}

// variable returns a trace's name for what the game calls by a bare one, and its type if the workspace has it.
func (r *reader) variable(a *agent, bare string) (name string, declared *meta.Type) {
	if class := r.trees.workspace.Meta().Agent(a.Type); class != nil && class.Member(bare) != nil {
		return bare, class.Member(bare).Type
	}
	trees := []string{a.inner}
	for _, v := range a.running.current() {
		trees = append(trees, v.Tree)
	}
	for _, tree := range slices.Compact(trees) {
		if declared, ok := r.trees.local(tree, bare); ok {
			return tree + ":" + bare, declared
		}
	}
	return bare, nil
}

// literal respells a value as the preview does, if it can be read.
func literal(declared *meta.Type, text string) string {
	if declared == nil {
		return text
	}
	spelt := text
	switch declared.Kind {
	case meta.KindVector:
		spelt = strings.TrimSuffix(text, "|")
	case meta.KindFloat32, meta.KindFloat64:
		spelt = strings.Replace(text, ",", ".", 1) // C# writes in the game's locale
	}
	if value, err := meta.ParseBare(declared, spelt); err == nil {
		return value.Exact()
	}
	return text
}

// move follows a step, and returns the node's visit.
func (r *reader) move(a *agent, place runtime.Place, source *workspace.Node, s step) *visit {
	a.inner = place.Tree
	if s.action == exit {
		v := a.running.exit(place)
		if place.Node == workspace.RootID && v.parent == nil && len(a.running) == 0 {
			a.status = s.status
		}
		return v
	}
	v := a.running.enter(place, source)
	a.status = runtime.Running
	if tree := v.top().Tree; tree != a.Tree {
		a.Tree, r.listChanged = tree, true
	}
	r.profile.entered(v)
	return v
}

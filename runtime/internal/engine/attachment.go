package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// attached is what hangs on a node.
type attached struct {
	entry, update []precondition
	effectors     []effector
	events        []event
	transitions   []transition
	reactions

	// chain lists the nodes from the anchor down to this one that have update
	// preconditions, if an ancestor is among them. A resume skips those ancestors,
	// so the bookmarked node checks for them.
	chain []*node
	// chained is set from when the node takes the bookmark until it is next entered.
	chained slot[bool]

	// The entry preconditions and the effectors as a planner runs them.
	plannedEntry     []precondition
	plannedEffectors []effector
}

type precondition struct {
	source *exported.Node
	test   operation
	// orElse joins it to those before it by or, rather than and.
	orElse bool
}

type effector struct {
	source               *exported.Node
	place                Place
	apply                operation
	onSuccess, onFailure bool
}

func (n *node) attach() *attached {
	if n.attached == nil {
		n.attached = &attached{}
	}
	return n.attached
}

func (b *builder) buildAttachments() {
	if len(b.source.Attachments) == 0 {
		return
	}
	a := b.node.attach()
	for _, source := range b.source.Attachments {
		part := b.newBuilder(b.node, source)
		if part == nil {
			continue
		}
		if part.Class.Reactive && !slices.Contains(b.Class.Takes, part.Class.Name) {
			part.problem("unknown-class", "", diag.Say("a %s cannot stand here", source.Class))
			continue
		}
		switch part.Class.Flag {
		case "precondition":
			part.addPrecondition(a)
		case "effector":
			part.addEffector(a)
		case "event":
			part.addEvent(a)
		case "guard":
			part.addGuard(a)
		case "service":
			part.addService(a)
		case "transition":
			part.addTransition(a)
		default:
			part.problem("unknown-class", "", diag.Say("a %s cannot stand here", source.Class))
		}
	}
}

// forPlanning returns a builder whose operands use the planner's draft of the agent's properties.
func (b *builder) forPlanning() *builder {
	planned := *b
	planned.planning = true
	return &planned
}

func (b *builder) addPrecondition(a *attached) {
	p, phase := precondition{b.source, b.attachedOperation(), b.Text("BinaryOperator") == "Or"}, b.Text("Phase")
	if phase != "Update" {
		a.entry = append(a.entry, p)
		a.plannedEntry = append(a.plannedEntry, precondition{b.source, b.forPlanning().attachedOperation(), p.orElse})
	}
	if phase != "Enter" {
		a.update = append(a.update, p)
	}
}

func (b *builder) addEffector(a *attached) {
	phase := b.Text("Phase")
	e := effector{b.source, b.place(), b.attachedOperation(), phase != "Failure", phase != "Success"}
	a.effectors = append(a.effectors, e)
	if e.onSuccess {
		a.plannedEffectors = append(a.plannedEffectors, effector{place: e.place, apply: b.forPlanning().attachedOperation(), onSuccess: true})
	}
}

// inheritChecks gives a node that can be bookmarked its chain.
func (c *compiler) inheritChecks(n *node) {
	var chain []*node
	for link := n; ; link = link.head {
		if link.attached != nil && len(link.attached.update) > 0 {
			chain = append(chain, link)
		}
		if link == n.anchor {
			break
		}
	}
	if len(chain) == 0 || chain[len(chain)-1] == n {
		return
	}
	slices.Reverse(chain)
	n.attach().chain, n.attached.chained = chain, remember[bool](c)
	n.addPart(part{name: chainedPart, unit: flagUnit, offset: uintptr(n.attached.chained), matters: n.isRunningIn})
}

// holds evaluates every precondition, with no short circuit, and joins the values from left to right.
func (r *run) holds(preconditions []precondition) bool {
	all := true
	for i, p := range preconditions {
		if this := p.test(r) == Success; i > 0 && p.orElse {
			all = all || this
		} else {
			all = all && this
		}
	}
	return all
}

// passesEntry tests the guards, then the preconditions, and then lets the services have their first run.
func (r *run) passesEntry(n *node) bool {
	a := n.attached
	if r.forget(a); a.chain != nil {
		*a.chained.of(r) = false
	}
	if len(a.guards) > 0 && !r.passesGuards(a) || !r.holds(a.entry) {
		return false
	}
	r.serveOnStart(a)
	return true
}

func (r *run) entered(a *attached) {
	if r.startServices(a); a.tried != 0 {
		*a.tried.of(r) = Success
	}
}

func (r *run) passesUpdate(n *node) bool {
	a := n.attached
	if a.chain == nil || !*a.chained.of(r) || *n.anchorBookmark.of(r) != n.index {
		return r.holds(a.update)
	}
	for _, link := range a.chain {
		if r.at = link.index; !r.holds(link.attached.update) {
			return false
		}
	}
	r.at = n.index
	return true
}

func (r *run) runEffectors(effectors []effector, result Status) {
	for _, e := range effectors {
		if result == Failure && e.onFailure || result != Failure && e.onSuccess {
			e.apply(r)
			r.noteChanges(e.place)
		}
	}
}

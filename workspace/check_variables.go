package workspace

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	neverWritten = "never-written"
	idleObserver = "idle-observer"
)

// An access is a node's use of a variable that the game does not own.
type access struct {
	node     *Node
	field    string
	variable *meta.Member
	writes   bool
}

// isStored reports whether the runtime holds a variable, and no field of the game's.
func isStored(v *meta.Member) bool { return v != nil && (v.Local || v.Custom || v.Key != nil) }

// sharedName names a property or key in a way that outlives a change of the meta.
func sharedName(v *meta.Member) string {
	if v.Key != nil {
		return v.Key.Blackboard.Name + "::" + v.Name
	}
	return v.Owner.Name + "::" + v.Name
}

func (c *checker) noteAccesses(n *Node, s meta.Settings, field *meta.Field, o meta.Operand, reportAs string) {
	use{Operand: o, written: field.Assigned != nil && field.Assigned(s)}.walk(func(u use) bool {
		if isStored(u.Via) {
			c.accesses = append(c.accesses, access{n, reportAs, u.Via, false})
		}
		if isStored(u.Variable) {
			c.accesses = append(c.accesses, access{n, reportAs, u.Variable, u.written})
		}
		return true
	})
}

// vouches reports whether the designer has silenced the warning about a read, which says that the game writes the variable.
func (a access) vouches() bool { return a.node.silences(neverWritten) || a.node.silences(idleObserver) }

// writers says what is known to write a variable.
type writers struct{ tree, game bool }

func (w writers) with(a access) writers {
	return writers{w.tree || a.writes, w.game || !a.writes && a.vouches()}
}

// checkVariables reports the reads of variables that keep their first value for ever.
func (d *Document) checkVariables() (problems diag.List) {
	found := d.ownFindings()
	if len(found.accesses) == 0 {
		return nil
	}
	own := map[*meta.Member]writers{}
	for _, a := range found.accesses {
		own[a.variable] = own[a.variable].with(a)
	}
	isIdle := func(a access) bool {
		v, by := a.variable, own[a.variable]
		// An agent or object can only come from the game.
		if by.tree || v.IsTaskParam() || v.Readonly || v.Type.Kind.IsReference() || by.game && !a.vouches() {
			return false
		}
		if v.Local {
			return true
		}
		others, unwritten := d.workspace.unwritten[sharedName(v)]
		return unwritten && (!others.game || a.vouches())
	}
	for i, a := range found.accesses {
		if !isIdle(a) || i > 0 && found.accesses[i-1] == a {
			continue
		}
		if problem, ok := a.idleRead(); ok {
			problems = append(problems, problem)
		}
	}
	return problems
}

// idleRead says what is wrong with reading a variable that nothing writes. One with a first value of its own is a named constant.
func (a access) idleRead() (diag.Diagnostic, bool) {
	n, v := a.node, a.variable
	first, err := v.DefaultValue()
	switch {
	case err != nil:
	case n.observesOnly(v):
		return n.problem(diag.Warning, idleObserver, a.field, diag.Say("the observer never fires, because no node writes to %s", v.Phrase())), true
	case first.Equal(meta.Zero(v.Type)):
		return n.problem(diag.Warning, neverWritten, a.field, diag.Say("%s is read, but no node writes to it", v.Phrase())), true
	}
	return diag.Diagnostic{}, false
}

// observesOnly reports whether the node is an observer of one variable and nothing else.
func (n *Node) observesOnly(v *meta.Member) bool {
	if !n.is("BlackboardGuard", "ConditionalLoop") || n.written().ObserverAborts() == meta.AbortsNone {
		return false
	}
	left, _ := n.written().Operand(leftField) // the tree has no errors
	return left.Variable == v && left.Index == nil
}

package workspace

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
)

// bringLocals gives the document the clip's locals, and has the pasted operands name them as the document does.
func (p *paster) bringLocals(c Clip) {
	m, clipped := p.workspace.meta, c.root.All(localElement)
	if len(clipped) == 0 {
		return
	}
	theirs := meta.Scope{Meta: m, Agent: cmp.Or(m.Agent(c.root.Get("AgentType")), p.Scope().Agent), Blackboard: p.Scope().Blackboard}
	for _, e := range clipped {
		theirs.Locals = append(theirs.Locals, readLocal(e).member(m))
	}
	a := adoption{Document: p.Document, theirs: theirs.Indexed(), ours: map[string]local{}, given: map[string]bool{}}
	for _, l := range slices.Backward(p.allLocals()) {
		a.ours[l.name] = l
	}
	renamed := map[*meta.Member]*meta.Member{}
	for i, e := range clipped {
		ours := a.adopt(readLocal(e))
		if a.given[ours.name] = true; ours.name != theirs.Locals[i].Name {
			renamed[theirs.Locals[i]] = ours.member(m)
		}
	}
	p.setLocals(slices.Concat(p.declared, a.added))
	for _, n := range p.replace(a.theirs, func(v *meta.Member) *meta.Member { return renamed[v] }) {
		if n.IsAttachment() {
			n = cmp.Or(n.parent, n)
		}
		n.link.Overridden = n.link.Name != "" // its prefab would bring back the old name
	}
	p.replace(p.Scope(), func(v *meta.Member) *meta.Member { // an operand spells a local with the tree's agent type
		if v != nil && v.Local && a.given[v.Name] {
			return v
		}
		return nil
	})
}

// replace rewrites the pasted operands, and returns the nodes that have any of the variables.
func (p *paster) replace(scope meta.Scope, replace substitution) (users []*Node) {
	for _, n := range p.all {
		texts := replacedTexts(meta.Settings{Class: n.class, Scope: scope, Lookup: n.fields.lookup}, replace)
		for name, text := range texts {
			n.fields = n.fields.with(name, text)
		}
		if len(texts) > 0 {
			users = append(users, n)
		}
	}
	return users
}

// An adoption finds a place among a document's locals for those of a clip.
type adoption struct {
	*Document
	theirs meta.Scope
	ours   map[string]local // with the added ones
	added  []local
	given  map[string]bool // the names that the clip's locals have got
}

// adopt returns the document's local that can stand for one of a clip, and adds it if there is none.
// A task's parameter that the document lacks becomes an ordinary local.
func (a *adoption) adopt(l local) local {
	m, own := a.workspace.meta, l.name
	stem := l.name
	if l.member(m).IsTaskParam() {
		stem = l.displayName
	}
	if stem == "" || a.checkLocalName(stem+"_0") != nil {
		stem = "local"
	}
	for try := 0; ; try++ {
		name := [...]string{own, stem, stem + strconv.Itoa(try)}[min(try, 2)]
		if name != own && (a.theirs.Variable(name) != nil || a.given[name]) {
			continue
		}
		held, taken := a.ours[name]
		if taken && m.Type(held.spelling).Same(m.Type(l.spelling)) {
			return held
		}
		if !taken && a.checkLocalName(name) == nil {
			if l.name, l.source = name, nil; name != own {
				l.displayName, l.hidden = name, false
			}
			a.ours[name], a.added = l, append(a.added, l)
			return l
		}
	}
}

package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A lateRename is that of a property or method which the game has renamed first, so that the meta has the new name already.
type lateRename struct{ agent, old, name string }

func lateRenameOf(fullName, name string) lateRename {
	at := max(strings.LastIndex(fullName, "::"), 0)
	return lateRename{fullName[:at], strings.TrimPrefix(fullName[at:], "::"), name}
}

// absorb gives the old declaration, if the game has dropped it, the name and place in the game of a
// new one of the same type, which it removes. It reports whether it did. The designers' texts stay.
func (r lateRename) absorb(m *meta.Meta) bool {
	a := m.Agent(r.agent)
	if a == nil {
		return false
	}
	if old, now := a.Member(r.old), a.Member(r.name); old != nil && now != nil && old.Owner == a && now.Owner == a {
		dropped := old.Go == meta.GoBinding{} && !old.Custom && !old.Static
		if dropped && now.Go != (meta.GoBinding{}) && old.Type.Spelling() == now.Type.Spelling() {
			old.Name, old.Go, old.Readonly, a.Members = r.name, now.Go, now.Readonly, without(a.Members, now)
			return true
		}
	}
	if old, now := a.Method(r.old), a.Method(r.name); old != nil && now != nil && old.Owner == a && now.Owner == a {
		if old.Placeholder && now.Go != (meta.GoBinding{}) && sameSignature(old, now) {
			old.Name, old.Go, old.Placeholder, a.Methods = r.name, now.Go, false, without(a.Methods, now)
			for i, p := range old.Params {
				p.Go = now.Params[i].Go
			}
			return true
		}
	}
	return false
}

func sameSignature(a, b *meta.Method) bool {
	return a.Result.Spelling() == b.Result.Spelling() && a.Static == b.Static && a.Task == b.Task &&
		slices.EqualFunc(a.Params, b.Params, func(p, q *meta.Param) bool { return p.Type.Spelling() == q.Type.Spelling() && p.Writes == q.Writes })
}

// catchUp has the trees and scenarios follow when the meta no longer has the old name at all.
// It lends the new declaration that name, and renames it back.
func (w *Workspace) catchUp(r lateRename) error {
	fullName := strings.TrimPrefix(r.agent+"::"+r.old, "::")
	missing, title := w.nothingCalled(fullName), diag.Say("Rename %s", fullName)
	a := w.meta.Agent(r.agent)
	if a == nil || a.Member(r.old) != nil || a.Method(r.old) != nil {
		return missing
	}
	member, method := slices.Index(a.Members, a.Member(r.name)), slices.Index(a.Methods, a.Method(r.name))
	if member < 0 == (method < 0) {
		return missing
	}
	return w.spreading(title, func() error {
		original, problems := w.meta, w.metaProblems
		lent, err := meta.Parse(w.metaPath, original.Bytes())
		if err != nil {
			return err
		}
		declared := func(m *meta.Meta) *meta.About {
			if member >= 0 {
				return &m.Agent(r.agent).Members[member].About
			}
			return &m.Agent(r.agent).Methods[method].About
		}
		declared(lent).Name = r.old
		w.types.replace(lent, lent.Link())
		if _, err := w.types.Change(title, func(m *meta.Meta) error {
			declared(m).Name = r.name
			return nil
		}); err != nil {
			return err
		}
		if w.types.replace(original, problems); len(w.command.histories()) == 1 {
			return missing // nothing but the types, so the old name is a slip
		}
		return nil
	})
}

package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Changes says what a reload has swapped.
type Changes struct {
	// Trees names the trees that are new or have changed, in order.
	Trees []string
	// Meta is set if the types have changed.
	Meta bool
}

// Reload reads the meta and the trees in use again, and makes an edition of
// all that has changed and works. The error says why the rest stays as it was.
func (l *Library) Reload() (Changes, error) {
	l.reloading.Lock()
	defer l.reloading.Unlock()
	l.dropOutdatedOverrides()
	next, changes, problems := l.revise()
	l.publish(next)
	return changes, problems.Err()
}

func (l *Library) publish(next *edition) {
	if next != nil {
		l.newest.Store(next)
	}
}

// revise returns a nil edition if the newest can stay.
func (l *Library) revise() (next *edition, changes Changes, problems diag.List) {
	r := newRevision(l.newest.Load())
	if types := r.readTypes(); types != nil {
		if next = r.settle(types); next == nil {
			r.problems = append(r.problems, diag.Diagnostic{Code: "reload", Message: diag.Say("the new meta is not used, because trees in use do not fit it")})
		}
	}
	if next == nil {
		next = cmp.Or(r.settle(r.old.types), r.old)
	}
	changes = Changes{Meta: next.types != r.old.types}
	for _, name := range r.inUse(next) {
		if r.unreadable[name] != nil {
			r.problems = append(r.problems, r.unreadable[name]...)
		} else if next.texts[name] != r.texts[name] && !IsMade(name) {
			changes.Trees = append(changes.Trees, name)
		}
	}
	if !changes.Meta && len(changes.Trees) == 0 && !r.hadBroken {
		next = nil
	}
	return next, changes, distinct(r.problems)
}

// revision works out the edition that follows another. It has copies of what
// that one holds, so that worlds can go on loading from it.
type revision struct {
	old      *edition
	texts    map[string]*text
	programs map[programKey]*program
	// roots worked, and must go on working.
	roots []programKey
	// hadBroken is set if a tree has failed to load, and deserves another try.
	hadBroken bool

	changed    map[string]*text
	unreadable map[string]diag.List
	problems   diag.List
}

func newRevision(old *edition) *revision {
	r := &revision{old: old, texts: map[string]*text{}, changed: map[string]*text{}, unreadable: map[string]diag.List{}}
	r.programs = map[programKey]*program{}
	old.mutex.RLock()
	for key, root := range old.roots {
		if root.err != nil {
			r.hadBroken = true
			continue
		}
		r.roots = append(r.roots, key)
		for _, p := range root.withNeeds() {
			r.texts[p.name], r.programs[programKey{p.name, p.class}] = p.text, p
		}
	}
	r.hadBroken = r.hadBroken || len(r.texts) < len(old.texts)
	old.mutex.RUnlock()
	slices.SortFunc(r.roots, func(a, b programKey) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.class.Agent.Name, b.class.Agent.Name))
	})
	for name, was := range r.texts {
		if now, err := old.read(name); err != nil {
			r.unreadable[name] = diag.From(err, was.file())
		} else if now.hash() != was.hash() {
			r.changed[name] = now
		}
	}
	return r
}

// readTypes returns nil unless the meta has changed and the game's structs can be bound to it.
func (r *revision) readTypes() *host.Types {
	m, err := r.old.readMeta()
	var types *host.Types
	if err == nil && m != r.old.Meta() {
		types, err = host.NewTypes(m, r.old.bindings)
	}
	for name := range r.old.handles {
		if err == nil && types != nil {
			if _, err = name.find(types); err != nil {
				err = diag.Say("the new meta is not used, because the game has a handle on a key: %s", diag.Because(err))
			}
		}
	}
	if err != nil {
		r.problems = append(r.problems, diag.From(err, "")...)
		return nil
	}
	return types
}

// settle takes back changed trees until every root works. It returns nil if even the old ones do not.
func (r *revision) settle(types *host.Types) *edition {
	changed := maps.Clone(r.changed)
	for {
		next, works := r.draft(types, changed), true
		var culprits []*program
		for _, key := range r.roots {
			class := types.Counterpart(key.class)
			if class == nil {
				r.problems = append(r.problems, diag.From(diag.Say("the type %s is not declared", key.class.Agent.Name), r.texts[key.name].file())...)
				return nil
			}
			if p, err := next.load(key.name, class); err != nil {
				works, r.problems = false, append(r.problems, diag.From(err, "")...)
				culprits = append(culprits, blame(p, changed)...)
			}
		}
		if works {
			return next
		} else if len(culprits) == 0 {
			return nil
		}
		for _, p := range culprits {
			delete(changed, p.name)
		}
	}
}

// draft makes an edition that has the changed trees, and the old programs that none of them touches.
func (r *revision) draft(types *host.Types, changed map[string]*text) *edition {
	next := r.old.newEdition(types)
	maps.Copy(next.texts, r.texts)
	maps.Copy(next.texts, changed)
	if types != r.old.types {
		maps.DeleteFunc(next.texts, func(name string, _ *text) bool { return IsMade(name) })
	} else {
		for key, p := range r.programs {
			if !slices.ContainsFunc(p.withNeeds(), func(q *program) bool { return changed[q.name] != nil }) {
				next.programs[key] = p
			}
		}
	}
	return next
}

// blame returns the changed trees that break a program: those with problems of their own, or else all that it needs.
func blame(broken *program, changed map[string]*text) []*program {
	if broken == nil {
		return nil
	}
	suspects := slices.DeleteFunc(broken.withNeeds(), func(p *program) bool { return changed[p.name] == nil })
	if slices.ContainsFunc(suspects, (*program).isFaulty) {
		return slices.DeleteFunc(suspects, func(p *program) bool { return !p.isFaulty() })
	}
	return suspects
}

func (p *program) isFaulty() bool { return len(p.problems) > 0 }

// inUse names the trees that the roots of an edition need.
func (r *revision) inUse(e *edition) []string {
	if e == r.old {
		return nil
	}
	names := map[string]bool{}
	for _, root := range e.roots {
		for _, p := range root.withNeeds() {
			names[p.name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func distinct(problems diag.List) diag.List {
	seen := map[string]bool{}
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		repeated := seen[d.Error()]
		seen[d.Error()] = true
		return repeated
	})
}

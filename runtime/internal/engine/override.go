package engine

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// overrides stand in for what a library's sources give. A value is never changed once the library has it.
type overrides struct {
	// types, if set, hides hiddenTypes.
	types, hiddenTypes *meta.Meta
	trees              map[string]override
}

type override struct {
	tree *exported.Tree
	// hides is the hash of the source's version, or "" if it has none.
	hides string
}

func (l *Library) readTree(name string) (*exported.Tree, error) {
	if o := l.overrides.Load(); o != nil && o.trees[name].tree != nil {
		return o.trees[name].tree, nil
	}
	return l.source(name)
}

func (l *Library) readMeta() (*meta.Meta, error) {
	if o := l.overrides.Load(); o != nil && o.types != nil {
		return o.types, nil
	}
	return l.metaSource()
}

func (l *Library) hashInSource(name string) string {
	if tree, err := l.source(name); err == nil {
		return tree.Hash()
	}
	return ""
}

func (l *Library) copyOverrides() *overrides {
	copied := &overrides{trees: map[string]override{}}
	if o := l.overrides.Load(); o != nil {
		copied.types, copied.hiddenTypes = o.types, o.hiddenTypes
		maps.Copy(copied.trees, o.trees)
	}
	return copied
}

// dropOutdatedOverrides lets a later export win. A file that is broken or half-written does not.
func (l *Library) dropOutdatedOverrides() {
	if l.overrides.Load() == nil {
		return
	}
	o := l.copyOverrides()
	if m, err := l.metaSource(); err == nil && m != o.hiddenTypes {
		o.types = nil
	}
	maps.DeleteFunc(o.trees, func(name string, over override) bool {
		hash := l.hashInSource(name)
		return hash != "" && hash != over.hides
	})
	l.overrides.Store(o)
}

// Override reloads with trees, and types unless they are nil, in place of the sources'. It changes all or nothing.
func (l *Library) Override(types *meta.Meta, trees []*exported.Tree) (Changes, error) {
	l.reloading.Lock()
	defer l.reloading.Unlock()
	_, _, known := l.revise() // a broken file that has nothing to do with these must not refuse them
	o := l.copyOverrides()
	if types != nil {
		o.types = types
		o.hiddenTypes, _ = l.metaSource() // if it cannot be read, the first that can be is newer
	}
	for _, tree := range trees {
		o.trees[tree.Name] = override{tree, l.hashInSource(tree.Name)}
	}
	before := l.overrides.Swap(o)
	next, changes, problems := l.revise()
	problems = slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(known, func(old diag.Diagnostic) bool { return old.Error() == d.Error() })
	})
	if problems.HasErrors() {
		l.overrides.Store(before)
		return Changes{}, problems
	}
	l.publish(next)
	return changes, nil
}

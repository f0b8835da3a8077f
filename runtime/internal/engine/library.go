package engine

import (
	"errors"
	"io/fs"
	"maps"
	"sync"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Source returns the tree with the given name. If there is none, the error is [fs.ErrNotExist].
type Source func(name string) (*exported.Tree, error)

// Library compiles trees when they are first needed, and keeps them for every
// world. It is safe for concurrent use.
type Library struct {
	types      *host.Types
	source     Source
	behaviours map[string]func(*builder)
	hooks      map[*host.Binding]Hooks

	mutex    sync.RWMutex
	programs map[programKey]*program
}

type programKey struct {
	name  string
	class *host.Class
}

// NewLibrary makes a library. The meta must not change afterwards.
func NewLibrary(m *meta.Meta, source Source, bindings []*Binding) (*Library, error) {
	l := &Library{source: source, behaviours: behaviours(), hooks: map[*host.Binding]Hooks{}, programs: map[programKey]*program{}}
	for _, b := range bindings {
		maps.Copy(l.hooks, b.Hooks)
	}
	var err error
	if l.types, err = host.NewTypes(m, HostBindings(bindings)); err != nil {
		return nil, err
	}
	return l, nil
}

// HostBindings leaves out the hooks.
func HostBindings(bindings []*Binding) []*host.Binding {
	all := make([]*host.Binding, len(bindings))
	for i, b := range bindings {
		all[i] = &b.Binding
	}
	return all
}

// Meta returns the types that the library's trees are compiled against.
func (l *Library) Meta() *meta.Meta { return l.types.Meta }

func (l *Library) read(name string) (*exported.Tree, error) {
	tree, err := l.source(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Say("there is no tree named %q", name)
	}
	return tree, err
}

// agentOf returns the agent type that a tree is written for.
func (l *Library) agentOf(tree *exported.Tree) (*meta.Agent, error) {
	if agent := l.Meta().Agent(tree.AgentType); agent != nil {
		return agent, nil
	}
	return nil, diag.List{{
		Code: "unknown-type", File: fileOf(tree),
		Message: diag.Say("the tree is for the agent type %q, which the meta does not declare", tree.AgentType),
	}}
}

func fileOf(tree *exported.Tree) string {
	if tree.File != "" {
		return tree.File
	}
	return tree.Name
}

// load returns a tree compiled for a class, with every tree that it names. The
// error lists all that is wrong in any of them.
func (l *Library) load(name string, class *host.Class) (*program, error) {
	l.mutex.RLock()
	p := l.programs[programKey{name, class}]
	l.mutex.RUnlock()
	if p != nil {
		return p, p.err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	b := batch{Library: l, class: class, added: map[string]*program{}}
	p, err := b.need(name)
	if err != nil {
		return nil, err
	}
	b.finish()
	return p, p.err
}

// batch compiles a tree and those that it names, which may name each other.
type batch struct {
	*Library
	class   *host.Class
	added   map[string]*program
	pending []*compiler
	// links are checks that need both a caller and its subtree compiled.
	links []func()
}

// need returns the program for a tree. A new one is only filled in by finish.
func (b *batch) need(name string) (*program, error) {
	if p := b.programs[programKey{name, b.class}]; p != nil {
		return p, nil
	}
	if p := b.added[name]; p != nil {
		return p, nil
	}
	tree, err := b.read(name)
	if err != nil {
		return nil, err
	}
	p := &program{name: name, file: fileOf(tree), class: b.class}
	b.added[name], b.pending = p, append(b.pending, &compiler{batch: b, program: p, tree: tree, weights: map[*node]operand{}})
	return p, nil
}

func (b *batch) finish() {
	for i := 0; i < len(b.pending); i++ {
		b.pending[i].compile()
	}
	for _, check := range b.links {
		check()
	}
	broken := false
	for _, p := range b.added {
		broken = broken || len(p.problems) > 0
		for _, needed := range p.needs {
			broken = broken || needed.err != nil && !needed.unfit
		}
	}
	for name, p := range b.added {
		if broken {
			p.err = p.allProblems(map[*program]bool{}).Err()
		}
		b.programs[programKey{name, b.class}] = p
	}
}

func (p *program) allProblems(seen map[*program]bool) diag.List {
	seen[p] = true
	problems := append(diag.List(nil), p.problems...)
	for _, needed := range p.needs {
		if !seen[needed] && !needed.unfit {
			problems = append(problems, needed.allProblems(seen)...)
		}
	}
	return problems
}

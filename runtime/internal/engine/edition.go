package engine

import (
	"sync"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// edition is one version of a library's meta and trees. It grows as trees are
// asked for, but what it holds never changes: a reload makes the next edition.
type edition struct {
	*Library
	types *host.Types

	mutex    sync.RWMutex
	texts    map[string]*text
	programs map[programKey]*program
	// roots are the programs that were asked for, rather than named by another.
	roots map[programKey]*program
}

type programKey struct {
	name  string
	class *host.Class
}

func (l *Library) newEdition(types *host.Types) *edition {
	return &edition{
		Library: l, types: types,
		texts: map[string]*text{}, programs: map[programKey]*program{}, roots: map[programKey]*program{},
	}
}

// Meta returns the types that the edition's trees are compiled against.
func (e *edition) Meta() *meta.Meta { return e.types.Meta }

// text reads a tree, once. The caller holds the lock.
func (e *edition) text(name string) (t *text, err error) {
	if t = e.texts[name]; t == nil {
		if t, err = e.read(name); err == nil {
			e.texts[name] = t
		}
	}
	return t, err
}

// ownAgent returns the agent type that a tree is written for.
func (e *edition) ownAgent(name string) (*meta.Agent, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	t, err := e.text(name)
	if err != nil {
		return nil, err
	}
	return e.agentOf(t)
}

func (e *edition) agentOf(t *text) (*meta.Agent, error) {
	if agent := e.Meta().Agent(t.AgentType); agent != nil {
		return agent, nil
	}
	return nil, diag.List{{
		Code: "unknown-type", File: t.file(),
		Message: diag.Say("the tree is for the agent type %q, which the meta does not declare", t.AgentType),
	}}
}

// load returns a tree compiled for a class, with every tree that it names. The
// error lists all that is wrong in any of them.
func (e *edition) load(name string, class *host.Class) (*program, error) {
	key := programKey{name, class}
	e.mutex.RLock()
	p := e.roots[key]
	e.mutex.RUnlock()
	if p != nil {
		return p, p.err
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	p, err := e.compile(key)
	if err != nil {
		return nil, err
	}
	e.roots[key] = p
	return p, p.err
}

// reach is like load, but does not oblige later editions to keep the tree working.
func (e *edition) reach(name string, class *host.Class) (*program, error) {
	e.mutex.RLock()
	p := e.programs[programKey{name, class}]
	e.mutex.RUnlock()
	if p != nil {
		return p, p.err
	}
	return e.load(name, class)
}

func (e *edition) finder(class *host.Class) finder {
	return func(name string) *program {
		if p, err := e.reach(name, class); err == nil {
			return p
		}
		return nil
	}
}

// compile returns an error only if the tree cannot be read. The caller holds the lock.
func (e *edition) compile(key programKey) (*program, error) {
	b := e.newBatch(key.class)
	p, err := b.need(key.name)
	b.finish()
	return p, err
}

// batch compiles a tree and those that it names, which may name each other.
type batch struct {
	*edition
	class   *host.Class
	added   map[string]*program
	pending []*compiler
	traits  map[*program]traits
	// links are checks that need both a caller and its subtree compiled.
	links []func()
}

func (e *edition) newBatch(class *host.Class) *batch {
	return &batch{edition: e, class: class, added: map[string]*program{}, traits: map[*program]traits{}}
}

// need returns the program for a tree. A new one is only filled in by finish.
func (b *batch) need(name string) (*program, error) {
	if p := b.programs[programKey{name, b.class}]; p != nil {
		return p, nil
	}
	if p := b.added[name]; p != nil {
		return p, nil
	}
	t, err := b.text(name)
	if err != nil {
		return nil, err
	}
	p := &program{name: name, file: t.file(), text: t, class: b.class}
	p.names = sync.OnceValue(p.nameNodes)
	c := &compiler{batch: b, program: p, tree: t.Tree, weights: map[*node]operand{}, families: map[*node]meta.Family{}}
	b.added[name], b.pending = p, append(b.pending, c)
	return p, nil
}

func (b *batch) finish() {
	for i := 0; i < len(b.pending); i++ {
		b.pending[i].compile()
	}
	for _, c := range b.pending {
		if len(c.program.problems) == 0 {
			c.link()
		}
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
			p.err = p.allProblems().Err()
		}
		b.programs[programKey{name, b.class}] = p
	}
}

// withNeeds lists the program and those that it names, at any depth.
func (p *program) withNeeds() []*program {
	all, seen := []*program{p}, map[*program]bool{p: true}
	for i := 0; i < len(all); i++ {
		for _, needed := range all[i].needs {
			if !seen[needed] {
				all, seen[needed] = append(all, needed), true
			}
		}
	}
	return all
}

func (p *program) allProblems() (problems diag.List) {
	for _, q := range p.withNeeds() {
		if q == p || !q.unfit {
			problems = append(problems, q.problems...)
		}
	}
	return problems
}

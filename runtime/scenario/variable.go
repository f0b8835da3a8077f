package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// nameVariables lists the properties, and the keys of every blackboard, since a subtree or a command can have another.
// A key goes by its bare name if that means it in the scenario's tree, or could mean nothing else.
func (p *player) nameVariables() {
	p.named = map[string]*meta.Member{}
	for _, v := range p.agent.Type().AllMembers() {
		p.named[v.Name] = v
	}
	inScope, namesakes := p.agent.Variables(), map[string][]*meta.Member{}
	for _, board := range p.library.Meta().Blackboards {
		for _, key := range board.Keys {
			if board.Key(key.Name) == key {
				namesakes[key.Name] = append(namesakes[key.Name], &key.Member)
			}
		}
	}
	for name, keys := range namesakes {
		for _, key := range keys {
			if p.named[name] == nil && (len(keys) == 1 || slices.Contains(inScope, key)) {
				p.named[name] = key
			} else {
				p.named[p.fullName(key)] = key
			}
		}
	}
}

// fullName means the same whichever tree is current.
func (p *player) fullName(v *meta.Member) string {
	if v.Local {
		for name, local := range p.locals {
			if local == v {
				return name
			}
		}
	}
	if v.Key != nil {
		return v.Key.Blackboard.Name + "::" + v.Name
	}
	return v.Name
}

func (p *player) variable(name string) (*meta.Member, error) {
	if v := p.named[name]; v != nil {
		return v, nil
	}
	if i := strings.LastIndex(name, "::"); i >= 0 {
		if key := p.library.Meta().Blackboard(name[:i]).Key(name[i+2:]); key != nil {
			return &key.Member, nil
		}
	}
	for _, full := range p.variableNames() {
		if p.named[full].Name == name {
			return nil, diag.Say("several blackboards have a key %s; name one, as in %q", name, full)
		}
	}
	return p.local(name)
}

// local finds one of the scenario's tree, or one that is given as "tree:local".
func (p *player) local(name string) (*meta.Member, error) {
	tree, bare, qualified := strings.Cut(name, ":")
	if !qualified || strings.Contains(name, "::") {
		tree, bare = p.scenario.Tree, name
	}
	known := p.variableNames()
	if t, err := p.trees.get(tree); err == nil {
		for _, v := range t.Locals {
			if v.Name == bare {
				p.locals[t.Name+":"+bare] = v
				return v, nil
			}
			known = append(known, strings.TrimSuffix(name, bare)+v.Name)
		}
	}
	return nil, diag.Suggest(diag.Say("%s has no property or key %s", p.agent.Type().Name, name), name, known)
}

// each calls use for the variables that a step names, in a steady order, and says in an error which one it was.
func (p *player) each(given Variables, use func(v *meta.Member, name string) error) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		v, err := p.variable(name)
		if err != nil {
			return err
		}
		if err := use(v, name); err != nil && v.Key != nil {
			return diag.Say("key %s: %s", name, diag.Because(err))
		} else if err != nil {
			return diag.Say("property %s: %s", name, diag.Because(err))
		}
	}
	return nil
}

func (p *player) set(given Variables) error {
	return p.each(given, func(v *meta.Member, name string) error {
		value, err := p.input(v.Type, given[name])
		if err != nil {
			return err
		}
		return p.agent.Set(p.fullName(v), value)
	})
}

type values map[*meta.Member]meta.Value

func (p *player) decodeVariables(given Variables) (values, error) {
	decoded := values{}
	return decoded, p.each(given, func(v *meta.Member, name string) (err error) {
		decoded[v], err = decodeValue(v.Type, given[name])
		return err
	})
}

func (p *player) values() values {
	now := values{}
	for _, v := range p.named {
		if value, err := p.agent.Get(p.fullName(v)); err == nil {
			now[v] = value
		}
	}
	return now
}

func (p *player) variableNames() []string { return slices.Sorted(maps.Keys(p.named)) }

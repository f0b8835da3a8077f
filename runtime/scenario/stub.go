package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// addStubs replaces those with the same keys. It catches a misspelt method, whose stub would silently never be used.
func (p *player) addStubs(given stubs) error {
	m := p.library.Meta()
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name, _, _ := strings.Cut(key, "(")
		isNode := slices.ContainsFunc(m.Nodes, func(n *meta.Node) bool { return n.Name == name })
		if !isNode && !meta.IsGameCall(name) && !slices.ContainsFunc(m.Agents, func(a *meta.Agent) bool { return a.Method(name) != nil }) {
			return diag.Say("the stub of %s: %s", key, diag.Say("%s has no method %s", p.agent.Type().Name, name))
		}
		p.stubs[key], p.used[key] = given[key], 0
	}
	return nil
}

func (p *player) answer(call runtime.Call) (meta.Value, error) {
	key := call.String()
	p.calls = append(p.calls, key)
	if len(p.stubs[key]) == 0 {
		key = call.Method.Name
	}
	values := p.stubs[key]
	// A Game Service with no stub leaves its key alone, so that steps can set it.
	isService := call.Method.Name == "Serve" && call.Method.Owner == nil
	if call.Method.Result.Kind == meta.KindVoid || isService && len(values) == 0 {
		return meta.Value{}, nil
	} else if len(values) == 0 {
		return meta.Value{}, diag.Say("the scenario has no stub for %s", call.String())
	}
	v, err := decodeValue(call.Method.Result, values[p.used[key]%len(values)])
	if err == nil && holdsAgent(v) {
		err = diag.Say("an agent in a list, a struct or a stub can only be null")
	}
	if p.used[key]++; err != nil {
		return v, diag.Say("the stub of %s: %s", key, diag.Because(err))
	}
	return v, nil
}

package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// checkCall refuses a method's name, or a call's text, that no call could ever match.
func (p *player) checkCall(text string) error {
	name, rest, isFull := strings.Cut(text, "(")
	signatures, known := p.signatures(name)
	switch {
	case len(signatures) == 0 && !meta.IsGameCall(name):
		return diag.Suggest(diag.Say("%s has no method %s", p.agent.Type().Name, name), name, known)
	case !isFull:
		return nil
	case !strings.HasSuffix(rest, ")"):
		return diag.Say("the call %s has no closing bracket", text)
	}
	var first error
	given := meta.SplitArguments(strings.TrimSuffix(rest, ")"))
	if count, isGameCall := meta.GameCalls()[name]; isGameCall && count == len(given) {
		return nil
	} else if len(signatures) == 0 {
		return diag.Say("%s takes %d arguments, but is given %d", name, count, len(given))
	}
	for _, params := range signatures {
		if err := checkArguments(name, params, given); err == nil {
			return nil
		} else if first == nil {
			first = err
		}
	}
	return first
}

// signatures lists the parameters of all that have a name, the agent's own method first, and every name that there is.
func (p *player) signatures(name string) (found [][]*meta.Param, known []string) {
	m := p.library.Meta()
	add := func(its string, params []*meta.Param) {
		if known = append(known, its); its == name {
			found = append(found, params)
		}
	}
	for _, agent := range append([]*meta.Agent{p.agent.Type()}, m.Agents...) {
		for _, method := range agent.AllMethods() {
			add(method.Name, method.Params)
		}
	}
	for _, n := range m.Nodes {
		add(n.Name, n.Params)
	}
	return found, append(known, slices.Sorted(maps.Keys(meta.GameCalls()))...)
}

func checkArguments(name string, params []*meta.Param, given []string) error {
	if len(given) == 0 && len(params) == 1 && params[0].Type.Kind == meta.KindChar {
		return nil // the zero character is spelt as nothing
	}
	if len(given) != len(params) {
		return diag.Say("%s takes %d arguments, but is given %d", name, len(params), len(given))
	}
	for i, param := range params {
		// Other types have labels, or spellings that cannot be read back.
		if kind := param.Type.Kind; !kind.IsNumber() && kind != meta.KindEnum && kind != meta.KindBool && kind != meta.KindString {
			continue
		}
		v, err := meta.ParseValue(param.Type, strings.TrimSpace(given[i]))
		if err == nil && v.Exact() != given[i] {
			err = diag.Say("a call spells it %s, not %q", v.Exact(), given[i])
		}
		if err != nil {
			return diag.Say("argument %s of %s: %s", param.Name, name, diag.Because(err))
		}
	}
	return nil
}

// taskNames says which nodes give a game call its first argument, and in which field.
var taskNames = map[string]struct{ class, field string }{
	"Serve":      {"GameService", "Service"},
	"CustomTask": {"CustomTask", "TaskName"}, "StopTask": {"CustomTask", "TaskName"},
	"PlayAnimation": {"PlayAnimation", "Animation"}, "StopAnimation": {"PlayAnimation", "Animation"},
}

// checkTaskNames refuses a service, task or animation that no node has. It comes
// after the run, since only that shows which trees are entered by a variable.
func (p *player) checkTaskNames() error {
	for _, text := range slices.Sorted(maps.Keys(p.callNames)) {
		method, rest, _ := strings.Cut(text, "(")
		giver, given := taskNames[method], meta.SplitArguments(strings.TrimSuffix(rest, ")"))
		if declared, _ := p.signatures(method); giver.class == "" || len(given) == 0 || len(declared) > 0 {
			continue
		}
		if known, isAll := p.namesIn(giver.class, giver.field); isAll && !slices.Contains(known, given[0]) {
			title := diag.Term(meta.ClassNamed(giver.class).Title)
			return diag.Suggest(diag.Say("%s is never called, since no %s is named %s", text, title, given[0]), given[0], known)
		}
	}
	return nil
}

// namesIn lists the literals in a field of a class's nodes, and reports whether all are constants.
func (p *player) namesIn(class, field string) (known []string, isAll bool) {
	for _, n := range p.trees.nodes() {
		if n.Class.Name != class {
			continue
		}
		name, isConstant := n.Text(field), true
		if n.Class.Field(field).Kind == meta.OperandField {
			name, isConstant = n.Constant(field)
		}
		if !isConstant {
			return nil, false
		}
		known = append(known, meta.StringValue(name).Exact())
	}
	return known, true
}

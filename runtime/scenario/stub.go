package scenario

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// answer is what a stub has given for a call. value is nil for a service that has left its key alone.
type answer struct {
	call, method string
	value        Value
}

// addStubs replaces those with the same keys.
func (p *player) addStubs(given Stubs) error {
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !p.callNames[key] {
			if err := p.checkCall(key); err != nil {
				return diag.Say("the stub of %s: %s", key, diag.Because(err))
			}
		}
		p.stubs[key], p.used[key], p.callNames[key] = given[key], 0, true
	}
	return nil
}

func (p *player) answer(call runtime.Call) (meta.Value, error) {
	text := call.String()
	p.calls, p.callers = append(p.calls, text), append(p.callers, call.Place)
	p.trees.add(call.Place.Tree)
	v, err := p.take(call, text)
	if p.recorder != nil && err == nil {
		p.recorder.Note(call.Trace(v))
	}
	return v, err
}

func (p *player) take(call runtime.Call, text string) (meta.Value, error) {
	key := text
	if len(p.stubs[key]) == 0 {
		key = call.Method.Name
	}
	// A Game Service with no stub leaves its key alone, so that steps can set it.
	values, isService := p.stubs[key], call.Method.Name == "Serve" && call.Method.Owner == nil
	switch {
	case call.Method.Result.Kind == meta.KindVoid:
		return meta.Value{}, nil
	case len(values) == 0 && isService:
		p.answers = append(p.answers, answer{text, call.Method.Name, nil})
		return meta.Value{}, nil
	case len(values) == 0 && p.options.Fallback != nil:
		values = Answers{ValueOf(p.options.Fallback(call))}
		p.stubs[key], p.guessed[key] = values, values
	case len(values) == 0:
		return meta.Value{}, diag.Say("the scenario has no stub for %s", text)
	}
	raw := values[p.used[key]%len(values)]
	v, err := decodeValue(call.Method.Result, raw)
	if err == nil && holdsAgent(v) && (!p.scenario.StandIns || v.Type().Kind != meta.KindAgent) {
		err = diag.Say("an agent in a list, a struct or a stub can only be null")
	}
	if p.used[key]++; err != nil {
		return v, diag.Say("the stub of %s: %s", key, diag.Because(err))
	}
	p.answers = append(p.answers, answer{text, call.Method.Name, raw})
	return v, nil
}

package record

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// Set writes a variable, with its name and value spelt as in a frame.
func Set(agent *runtime.Agent, variable, literal string) error {
	old, err := agent.Get(variable)
	if err != nil {
		return err
	}
	value, err := parse(agent, old.Type(), literal)
	if err != nil {
		return diag.Say("property %s: %s", variable, diag.Because(err))
	}
	return agent.Set(variable, value)
}

// Fire fires an event whose arguments are literals.
func Fire(agent *runtime.Agent, event string, literals []string) error {
	args := make([]any, len(literals))
	if task := agent.Type().Method(event); task != nil && len(task.Params) == len(args) { // or else Agent.Fire says what is wrong
		for i, p := range task.Params {
			var err error
			if args[i], err = parse(agent, p.Type, literals[i]); err != nil {
				return diag.Say("argument %s of %s: %s", p.Name, event, diag.Because(err))
			}
		}
	}
	return agent.Fire(event, args...)
}

// parse refuses a stand-in for an agent that has a struct, since the game's code would meet an object that is none of its own.
func parse(agent *runtime.Agent, t *meta.Type, literal string) (meta.Value, error) {
	value, err := meta.ParseValue(t, literal)
	if err == nil && t.Kind.IsReference() && agent.Object() != nil && !value.Equal(meta.Zero(t)) {
		return meta.Value{}, diag.Say("in a game, a reference can only be set to null")
	}
	return value, err
}

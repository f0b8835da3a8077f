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
	value, err := meta.ParseValue(old.Type(), literal)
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
			if args[i], err = meta.ParseValue(p.Type, literals[i]); err != nil {
				return diag.Say("argument %s of %s: %s", p.Name, event, diag.Because(err))
			}
		}
	}
	return agent.Fire(event, args...)
}

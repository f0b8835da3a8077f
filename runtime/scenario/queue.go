package scenario

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// command does to the agent's queue what a step says.
func (p *player) command(s Step) error {
	queue := p.agent.Queue()
	if s.ClearQueue {
		if err := queue.Reset(); err != nil {
			return err
		}
	}
	for _, name := range s.Remove {
		if count, err := queue.Remove(name); err != nil {
			return err
		} else if count == 0 {
			return diag.Say("%q cannot be removed: the queue is %s", name, listed(p.queue()))
		}
	}
	for _, c := range s.Push {
		if err := p.push(c); err != nil {
			return err
		}
	}
	if s.Pause != nil {
		queue.SetPaused(*s.Pause)
	}
	return nil
}

func (p *player) push(c Push) error {
	params, err := p.parameters(c.Command)
	if err != nil {
		return err
	}
	args, err := p.arguments(c.Command, params, c.Args)
	if err != nil {
		return err
	}
	_, err = p.agent.Queue().Push(c.Command, c.Priority, args...)
	return err
}

// parameters returns those of a method, or else of a tree's task.
func (p *player) parameters(command string) (params []*meta.Param, err error) {
	if command == "" {
		return nil, diag.Say("a push names no command")
	}
	if method := p.agent.Type().Method(command); method != nil && !method.Task {
		return method.Params, nil
	}
	// A world of its own keeps the question from changing the run.
	probe, err := p.library.NewWorld(runtime.Options{}).SpawnStub(p.agent.Type().Name, command)
	if err != nil {
		return nil, diag.Say("the command %s is no method, and cannot run as a tree: %s", command, diag.Because(err))
	}
	for locals := probe.Variables(); ; {
		i := slices.IndexFunc(locals, func(v *meta.Member) bool { return v.Name == meta.TaskParam(len(params)) })
		if i < 0 {
			return params, nil
		}
		name := cmp.Or(locals[i].DisplayName, strconv.Itoa(len(params)+1))
		params = append(params, &meta.Param{About: meta.About{Name: name}, Type: locals[i].Type})
	}
}

// queue spells the commands like calls.
func (p *player) queue() (texts []string) {
	for _, c := range p.agent.Queue().Commands() {
		texts = append(texts, runtime.Call{Method: &meta.Method{About: meta.About{Name: c.Name}}, Args: c.Args}.String())
	}
	return texts
}

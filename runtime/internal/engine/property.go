package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// propertyUse is an operand's use of a property whose place is only known in the
// tick: that of another agent, a static, or one behind a getter.
type propertyUse struct {
	member *meta.Member
	// index is the member's place among the properties of any class that has it.
	index int
	how   access
	// temp is the first of two temporary values.
	temp int
}

func (u propertyUse) in(class *host.Class) (*host.Property, error) {
	if u.index < 0 || u.index >= len(class.Properties) || class.Properties[u.index].Member != u.member {
		return nil, diag.Say("%s has no variable %s", class.Agent.Name, u.member.Name)
	}
	p := class.Properties[u.index]
	lacksSetter := p.Home == host.InAccessors && p.Setter == nil
	if p.Problem == nil && u.how == writes && (lacksSetter || p.Locked && !u.member.Readonly) {
		return nil, diag.Say("property %s is assigned, but the Go type %s has it read-only or without a setter", u.member.Name, class.Go.String())
	}
	return p, p.Problem
}

// fetch returns the property of an owner. A null owner has been reported already.
func (u propertyUse) fetch(r *run, owner host.Ref) host.Cell {
	if owner.Self == nil {
		return host.Cell{}
	}
	p, err := u.in(owner.Class)
	var cell host.Cell
	if err == nil {
		cell, err = u.locate(r, owner, p)
	}
	if err != nil {
		r.fail(err)
		return host.Cell{}
	}
	if u.how == writes && u.member.Readonly {
		dropped := r.temp(cell.Shape, u.temp+1)
		dropped.Set(cell)
		return dropped
	}
	if u.how == writes && p.Setter != nil {
		r.unsaved = append(r.unsaved, unsaved{p.Setter, owner.Self, cell.At})
	}
	return cell
}

func (u propertyUse) locate(r *run, owner host.Ref, p *host.Property) (host.Cell, error) {
	switch p.Home {
	case host.InStatics:
		return p.Shape.Cell(r.world.statics, p.Offset), nil
	case host.InAccessors:
		value := r.temp(p.Shape, u.temp)
		return value, p.Getter.Invoke(owner.Self, nil, value.At)
	case host.InStored:
		agent := r.agent
		if owner != agent.ref() {
			agent = r.world.storing[owner.Self]
		}
		if agent == nil {
			return host.Cell{}, diag.Say("%s is stored by the runtime, but this %s has not been spawned", p.Member.Name, owner.Class.Agent.Name)
		}
		return u.storedIn(agent)
	}
	return p.Shape.Cell(owner.Self, p.Offset), nil
}

// storedIn asks the agent's own class, which is a subclass if the game's pointer is to an embedded struct.
func (u propertyUse) storedIn(agent *Agent) (host.Cell, error) {
	p, err := u.in(agent.class)
	if err != nil {
		return host.Cell{}, err
	}
	if p.Home != host.InStored {
		return p.Shape.Cell(agent.self, p.Offset), nil
	}
	return p.Shape.Cell(agent.stored, p.Offset), nil
}

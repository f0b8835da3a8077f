package runtime

import (
	"reflect"

	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Vector is a point or direction: the value of a Vector key.
type Vector struct{ X, Y, Z float32 }

// Locator is an agent or object that is somewhere. Is At Location needs one as
// its agent, and any target that is not a point must be one.
type Locator interface{ Position() Vector }

// Mover is an agent that can run Move To.
type Mover interface {
	Locator
	// MoveToward is called each tick until the agent is within radius of the target, which
	// can move. It returns Running to go on, Failure if there is no way, or Success to end early.
	MoveToward(target Vector, radius float32) Status
	// StopMoving is called if the node ends after a Running: on arrival, a timeout or an abort.
	StopMoving()
}

// Rotator is an agent that can run Rotate To.
type Rotator interface {
	Locator
	// Facing returns the direction in which the agent looks, of any length.
	Facing() Vector
	// RotateToward is called each tick until the agent faces the target. Its result is as for MoveToward.
	RotateToward(target Vector) Status
	// StopRotating is called if the node ends after a Running.
	StopRotating()
}

// Animator is an agent that can run Play Animation.
type Animator interface {
	// StartAnimation returns false, which fails the node, if there is no such animation.
	StartAnimation(name string, looping bool) bool
	// IsAnimating is asked each tick about an animation that does not loop.
	IsAnimating(name string) bool
	// StopAnimation is called if the node is aborted.
	StopAnimation(name string)
}

// TaskRunner is an agent that can run Custom Task.
type TaskRunner interface {
	// RunTask is called each tick for as long as it returns Running. first is set on each entry.
	RunTask(name, data string, first bool) Status
	// StopTask is called if the node is aborted.
	StopTask(name string)
}

// ServiceRunner is an agent that can run Game Service.
type ServiceRunner interface{ RunService(Service) }

// Service is one run of a Game Service.
type Service struct {
	// Name is the designer's for the service.
	Name  string
	Agent *Agent
	Tree  string
	// Key names the key that the designer chose, if any.
	Key string
}

// plumbingOf names the methods of T that only game tasks call.
func plumbingOf[T any]() (names []string) {
	for _, role := range []reflect.Type{
		reflect.TypeFor[Mover](), reflect.TypeFor[Rotator](), reflect.TypeFor[Animator](), reflect.TypeFor[TaskRunner](), reflect.TypeFor[ServiceRunner](),
	} {
		for method := range role.Methods() {
			if reflect.TypeFor[*T]().Implements(role) && method.Name != "Position" && method.Name != "Facing" {
				names = append(names, method.Name)
			}
		}
	}
	return names
}

// game lets the engine call those interfaces. It has checked with Lacks before each of the other calls.
type game struct{}

func lacks[I any](agent any, name string) string {
	if _, has := agent.(I); has {
		return ""
	}
	return "runtime." + name
}

func (game) Lacks(agent any, class string) string {
	switch class {
	case "MoveTo":
		return lacks[Mover](agent, "Mover")
	case "RotateTo":
		return lacks[Rotator](agent, "Rotator")
	case "PlayAnimation":
		return lacks[Animator](agent, "Animator")
	case "CustomTask":
		return lacks[TaskRunner](agent, "TaskRunner")
	case "GameService":
		return lacks[ServiceRunner](agent, "ServiceRunner")
	}
	return lacks[Locator](agent, "Locator")
}

func (game) Position(object any) (engine.Vector, bool) {
	if agent, ok := object.(*Agent); ok && agent != nil {
		object = agent.Object()
	}
	if locator, ok := object.(Locator); ok {
		return engine.Vector(locator.Position()), true
	}
	return engine.Vector{}, false
}

func (game) MoveToward(agent any, target engine.Vector, radius float32) engine.Status {
	return engine.Status(agent.(Mover).MoveToward(Vector(target), radius))
}

func (game) RotateToward(agent any, target engine.Vector) engine.Status {
	return engine.Status(agent.(Rotator).RotateToward(Vector(target)))
}

func (game) RunTask(agent any, name, data string, first bool) engine.Status {
	return engine.Status(agent.(TaskRunner).RunTask(name, data, first))
}

func (game) StartAnimation(agent any, name string, looping bool) bool {
	return agent.(Animator).StartAnimation(name, looping)
}

func (game) Serve(agent *engine.Agent, name, tree, key string) {
	agent.Object().(ServiceRunner).RunService(Service{name, (*Agent)(agent), tree, key})
}

func (game) Facing(agent any) engine.Vector          { return engine.Vector(agent.(Rotator).Facing()) }
func (game) IsAnimating(agent any, name string) bool { return agent.(Animator).IsAnimating(name) }
func (game) StopMoving(agent any)                    { agent.(Mover).StopMoving() }
func (game) StopRotating(agent any)                  { agent.(Rotator).StopRotating() }
func (game) StopAnimation(agent any, name string)    { agent.(Animator).StopAnimation(name) }
func (game) StopTask(agent any, name string)         { agent.(TaskRunner).StopTask(name) }

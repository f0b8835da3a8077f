package engine

import (
	"math"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Vector is a point or direction.
type Vector struct{ X, Y, Z float32 }

// Game calls the interfaces that package runtime declares, on the game's structs.
type Game interface {
	// Lacks returns the name of the interface that a node of a class needs and the agent does not have, or "".
	Lacks(agent any, class string) string
	Position(object any) (Vector, bool)

	MoveToward(agent any, target Vector, radius float32) Status
	StopMoving(agent any)
	Facing(agent any) Vector
	RotateToward(agent any, target Vector) Status
	StopRotating(agent any)
	StartAnimation(agent any, name string, looping bool) bool
	IsAnimating(agent any, name string) bool
	StopAnimation(agent any, name string)
	RunTask(agent any, name, data string, first bool) Status
	StopTask(agent any, name string)
	Serve(agent *Agent, name, tree, key string)
}

// needsInterface reports a struct that cannot do what the node asks of it.
func (b *builder) needsInterface() {
	if b.class.IsStub() {
		return
	}
	if lacks := b.game.Lacks(b.class.Object(nil), b.Class.Name); lacks != "" {
		b.problem("binding", "", diag.Say("the Go type %s does not implement %s", "*"+b.class.Go.String(), lacks))
	}
}

// location compiles a node's Target. There is none if it is null.
func (b *builder) location() func(*run) (Vector, bool) {
	target, game := b.required("Target", reads), b.game
	if !target.isSet() {
		return nil
	}
	axes, isPoint := target.Type.Axes()
	b.program.own.shares = b.program.own.shares || !isPoint // another's position may be changing
	return func(r *run) (at Vector, ok bool) {
		value := target.fetch(r)
		if !value.OK() {
			return at, false
		}
		if isPoint {
			return Vector{axisOf(value, axes[0]), axisOf(value, axes[1]), axisOf(value, axes[2])}, true
		}
		referent := value.Referent()
		if at, ok = game.Position(referent.Object); !ok && referent != (host.Referent{}) {
			r.fail(diag.Say("%s has no position: it does not implement runtime.Locator", target.Phrase()))
		}
		return at, ok
	}
}

func axisOf(point host.Cell, field int) float32 {
	if field < 0 {
		return 0
	}
	return float32(point.Field(field).Float())
}

func (v Vector) minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// dot is exact in each product, so fused operations cannot make platforms differ.
func (v Vector) dot(w Vector) float64 {
	return float64(v.X)*float64(w.X) + float64(v.Y)*float64(w.Y) + float64(v.Z)*float64(w.Z)
}

func (v Vector) length() float64 { return math.Sqrt(v.dot(v)) }

// wayTo returns the way from the agent to a point.
func (r *run) wayTo(target Vector) Vector {
	at, _ := r.world.edition.game.Position(r.agent.Object())
	return target.minus(at)
}

// gameCall compiles a call of the stub that stands in for the game. The answer
// is the zero Value if the stub has none; ok is cleared by an error, and by a null argument.
func (b *builder) gameCall(name string, result *meta.Type, args ...operand) func(*run) (answer meta.Value, ok bool) {
	method := &meta.Method{About: meta.About{Name: name}, Result: result}
	for _, arg := range args {
		method.Params = append(method.Params, &meta.Param{Type: arg.Type})
	}
	return func(r *run) (answer meta.Value, ok bool) {
		values := make([]meta.Value, len(args))
		for i, arg := range args {
			value := arg.fetch(r)
			if !value.OK() || arg.Type.Kind.IsReference() && !value.Value().Bool() {
				return answer, false
			}
			values[i] = value.Value()
		}
		return r.askStub(method, values)
	}
}

func (b *builder) literal(v meta.Value) operand { return b.compileField("", meta.ConstantOf(v), reads) }

func (b *builder) isAtLocation() func(*run) bool {
	inverse := b.Flag("Inverse")
	if b.class.IsStub() {
		ask := b.gameCall("IsAtLocation", meta.Bool, b.required("Target", reads), b.required("Radius", reads))
		return func(r *run) bool {
			answer, _ := ask(r)
			return answer.Bool() != inverse
		}
	}
	b.needsInterface()
	location, radius := b.location(), b.number("Radius")
	return func(r *run) bool {
		target, ok := location(r)
		return (ok && r.wayTo(target).length() <= radius(r)) != inverse
	}
}

func (b *builder) gameService() operation {
	name, tree, game := b.Text("Service"), b.program.name, b.game
	var key operand
	if b.Text("Key") != "" {
		key = b.required("Key", writes)
	}
	keyName, keyType := "", meta.Void
	if key.isSet() {
		keyName, keyType = key.Variable.Name, key.Type
	}
	if b.needsInterface(); !b.class.IsStub() {
		return func(r *run) Status {
			game.Serve(r.agent, name, tree, keyName)
			return Success
		}
	}
	ask := b.gameCall("Serve", keyType, b.literal(meta.StringValue(name)))
	return func(r *run) Status {
		if answer, _ := ask(r); answer.Type() != nil && key.isSet() {
			if cell := key.fetch(r); cell.OK() {
				cell.SetValue(answer)
			}
		}
		return Success
	}
}

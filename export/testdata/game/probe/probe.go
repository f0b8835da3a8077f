// Package probe is the agent of the conformance scenarios, as a game would write it.
package probe

import (
	"example.com/game/stubbed"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

type Probe struct {
	probeProperties
	stubs stubbed.Methods
}

func NewProbe(stubs stubbed.Methods) *Probe {
	p := &Probe{stubs: stubs}
	probeDefaults(p)
	return p
}

func whole(n int32) meta.Value      { return meta.IntValue(meta.Int, int64(n)) }
func fraction(f float32) meta.Value { return meta.FloatValue(meta.Float, float64(f)) }

func (p *Probe) Act(id int32) runtime.Status  { return p.stubs.Status("Act", whole(id)) }
func (p *Probe) Judge(n int32) runtime.Status { return p.stubs.Status("Judge", whole(n)) }
func (p *Probe) JudgeFlag(b bool) runtime.Status {
	return p.stubs.Status("JudgeFlag", meta.BoolValue(b))
}
func (p *Probe) Outcome() runtime.Status { return p.stubs.Status("Outcome") }
func (p *Probe) Cond(id int32) bool      { return p.stubs.Call("Cond", whole(id)).Bool() }
func (p *Probe) Num(id int32) int32      { return int32(p.stubs.Call("Num", whole(id)).Int()) }
func (p *Probe) Real(id int32) float32   { return float32(p.stubs.Call("Real", whole(id)).Float()) }
func (p *Probe) Text(id int32) string    { return p.stubs.Call("Text", whole(id)).Text() }
func (p *Probe) Pick(id int32) Color     { return Color(p.stubs.Call("Pick", whole(id)).Int()) }
func (p *Probe) Note(id int32)           { p.stubs.Call("Note", whole(id)) }
func (p *Probe) Show(f float32)          { p.stubs.Call("Show", fraction(f)) }
func (p *Probe) Flag(b bool)             { p.stubs.Call("Flag", meta.BoolValue(b)) }
func (p *Probe) Say(text string)         { p.stubs.Call("Say", meta.StringValue(text)) }

func (p *Probe) Mix(a int32, b float32, c bool) runtime.Status {
	return p.stubs.Status("Mix", whole(a), fraction(b), meta.BoolValue(c))
}

func (p *Probe) Items(id int32) (items []int32) {
	for _, item := range p.stubs.Call("Items", whole(id)).Items() {
		items = append(items, int32(item.Int()))
	}
	return items
}

func (p *Probe) Where(id int32) Vec2 {
	axes := p.stubs.Call("Where", whole(id)).Items()
	return Vec2{X: float32(axes[0].Float()), Y: float32(axes[1].Float())}
}

func (p *Probe) Paint(color Color) {
	p.stubs.Call("Paint", meta.IntValue(p.stubs.Type.Member("color").Type, int64(color)))
}

func (p *Probe) Move(to Vec2) {
	p.stubs.Call("Move", meta.ListValue(p.stubs.Type.Member("pos").Type, fraction(to.X), fraction(to.Y)))
}

func (p *Probe) Take(items []int32) {
	values := make([]meta.Value, len(items))
	for i, item := range items {
		values[i] = whole(item)
	}
	p.stubs.Call("Take", meta.ListValue(meta.VectorOf(meta.Int), values...))
}

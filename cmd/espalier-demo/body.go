package main

import (
	"math"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// thing is anything that is somewhere. Being a runtime.Locator, it can be the target of Move To.
type thing struct{ at runtime.Vector }

func (t *thing) Position() runtime.Vector { return t.at }

// wayTo returns the distance to a point, and its bearing in radians.
func (t *thing) wayTo(target runtime.Vector) (distance, bearing float64) {
	x, y := float64(target.X-t.at.X), float64(target.Y-t.at.Y)
	return math.Hypot(x, y), math.Atan2(y, x)
}

// body carries out the game tasks for the struct that embeds it.
type body struct {
	thing
	name    string
	castle  *castle
	agent   *runtime.Agent
	speed   float64 // metres a second
	heading float64 // radians
	// busyUntil is when the current animation or chore ends.
	busyUntil time.Duration
}

var (
	_ runtime.Mover    = (*body)(nil)
	_ runtime.Rotator  = (*body)(nil)
	_ runtime.Animator = (*body)(nil)
)

func (b *body) tell(format string, args ...any) { b.castle.tell(b.name, format, args...) }

// tickSeconds is the time that one tick stands for: an agent that ticks less often must do more in each.
func (b *body) tickSeconds() float64 { return frameLength.Seconds() * float64(b.agent.Interval()) }

// MoveToward can always say Running, because the node sees for itself when the agent has arrived.
func (b *body) MoveToward(target runtime.Vector, _ float32) runtime.Status {
	distance, bearing := b.wayTo(target)
	stride := min(distance, b.speed*b.tickSeconds())
	b.at.X += float32(stride * math.Cos(bearing))
	b.at.Y += float32(stride * math.Sin(bearing))
	b.heading = bearing
	return runtime.Running
}

func (b *body) StopMoving() { b.tell("stops at %.1f, %.1f", b.at.X, b.at.Y) }

func (b *body) Facing() runtime.Vector {
	return runtime.Vector{X: float32(math.Cos(b.heading)), Y: float32(math.Sin(b.heading))}
}

func (b *body) RotateToward(target runtime.Vector) runtime.Status {
	_, bearing := b.wayTo(target)
	most := math.Pi * b.tickSeconds() // half a turn a second
	b.heading += min(max(math.Remainder(bearing-b.heading, 2*math.Pi), -most), most)
	return runtime.Running
}

// StopRotating has nothing to cancel, since a turn goes on only while RotateToward is called.
func (b *body) StopRotating() {}

// StartAnimation gives every animation a length of one second.
func (b *body) StartAnimation(name string, _ bool) bool {
	b.tell("plays %q", name)
	b.busyUntil = b.castle.world.Now() + time.Second
	return true
}

func (b *body) IsAnimating(string) bool   { return b.castle.world.Now() < b.busyUntil }
func (b *body) StopAnimation(name string) { b.tell("breaks off %q", name) }

package engine

import (
	"math"
	"slices"
	"strconv"
	"time"
)

// tagged is a cooldown that several of an agent's nodes share.
type tagged struct {
	tag   string
	until int64
}

// taggedCooldown returns the moment until which a tag is blocked, in place.
func (a *Agent) taggedCooldown(tag string) *int64 {
	rare := a.rarely()
	i := slices.IndexFunc(rare.cooldowns, func(t tagged) bool { return t.tag == tag })
	if i < 0 {
		i, rare.cooldowns = len(rare.cooldowns), append(rare.cooldowns, tagged{tag: tag})
	}
	return &rare.cooldowns[i].until
}

// cooldown has a timer started whenever the node leaves, and returns the test of whether it has run out.
func (b *builder) cooldown(a *attached) func(*run) bool {
	length, tag := b.duration("Time"), b.Text("Tag")
	until := func(r *run) *int64 { return r.agent.taggedCooldown(tag) }
	if tag == "" {
		own := keep[int64](b.compiler)
		until = own.of
		b.node.addPart(part{name: "cooldown " + strconv.Itoa(b.source.ID), unit: timeUnit, offset: uintptr(own), lapses: true})
	}
	a.leaving = append(a.leaving, func(r *run) {
		end := later(int64(r.world.now), max(length(r), 0))
		*until(r) = max(*until(r), end)
	})
	return func(r *run) bool { return int64(r.world.now) >= *until(r) }
}

// number compiles a field that is read as 0 after an error, and if it is not a number.
func (b *builder) number(field string) func(*run) float64 {
	o := b.required(field, reads)
	return func(r *run) float64 {
		if value := o.fetch(r); value.OK() && !math.IsNaN(value.Float()) {
			return value.Float()
		}
		return 0
	}
}

// duration compiles a field of milliseconds into one of nanoseconds.
func (b *builder) duration(field string) func(*run) float64 {
	milliseconds := b.number(field)
	return func(r *run) float64 { return math.Round(milliseconds(r) * float64(time.Millisecond)) }
}

// randomDuration compiles a duration that is uniform within its Deviation, and never negative.
func (b *builder) randomDuration(field string) func(*run) float64 {
	length, deviation := b.duration(field), b.duration("Deviation")
	return func(r *run) float64 {
		middle, spread := length(r), deviation(r)
		if spread != 0 {
			// The conversion keeps a fused multiply-add from making platforms differ.
			middle += float64(spread * (2*r.agent.random.float() - 1))
		}
		if middle > 0 {
			return middle
		}
		return 0
	}
}

package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// audience is all who trace one agent: the game, a recording and a debugger may do so at once.
type audience struct {
	listeners []*listener
	// tracer tells them all, and inspection serves the one that wants most.
	tracer     Tracer
	inspection *inspection
}

type listener struct {
	tracer Tracer
	wants  detail
}

type detail uint8

const (
	ofNodes detail = iota // the game's own tracer, of which there is one
	ofWork
	ofValues
)

func (kind TraceKind) detail() detail {
	switch {
	case kind == Found || kind == Changed:
		return ofValues
	case kind >= Tested:
		return ofWork
	}
	return ofNodes
}

// SetTracer replaces the game's tracer. It may be nil.
func (a *Agent) SetTracer(tracer Tracer) {
	rare := a.rarely()
	rare.listeners = slices.DeleteFunc(slices.Clone(rare.listeners), func(l *listener) bool { return l.wants == ofNodes })
	a.listen(tracer, ofNodes)
}

// Inspect adds a tracer of every kind of trace. The next tick reports every variable afresh.
func (a *Agent) Inspect(tracer Tracer) (stop func()) {
	a.rarely().forget()
	return a.listen(tracer, ofValues)
}

// Profile adds a tracer of all but the values.
func (a *Agent) Profile(tracer Tracer) (stop func()) { return a.listen(tracer, ofWork) }

func (a *Agent) listen(tracer Tracer, wants detail) (stop func()) {
	l, rare := &listener{tracer, wants}, a.rarely()
	if tracer != nil {
		rare.listeners = append(rare.listeners, l)
	}
	rare.tune()
	return func() {
		rare := a.rarely() // a reload or restore may have replaced it
		rare.listeners = without(rare.listeners, l)
		rare.tune()
	}
}

// without leaves the slice as it is, since a loop may be going over it.
func without[T comparable](all []T, unwanted T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return item == unwanted })
}

func (au *audience) tune() {
	listeners, most := au.listeners, ofNodes
	for _, l := range listeners {
		most = max(most, l.wants)
	}
	switch len(listeners) {
	case 0:
		au.tracer = nil
	case 1:
		au.tracer = listeners[0].tracer
	default:
		au.tracer = func(trace Trace) {
			for _, l := range listeners {
				if trace.Kind.detail() <= l.wants {
					l.tracer(trace)
				}
			}
		}
	}
	if most == ofNodes {
		au.inspection = nil
		return
	}
	if au.inspection == nil {
		au.inspection = &inspection{forced: map[nodeKey]Status{}}
	}
	if most == ofWork {
		au.inspection = &inspection{forced: au.inspection.forced}
	} else if au.inspection.seen == nil {
		au.inspection.seen = map[variableKey]host.Cell{}
	}
}

// forget has every variable reported afresh.
func (au *audience) forget() {
	if au.inspection != nil {
		clear(au.inspection.seen)
	}
}

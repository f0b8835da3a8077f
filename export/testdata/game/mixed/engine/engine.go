// Package engine declares its own agent, and uses an enum that was made in the editor.
package engine

import (
	"errors"

	"example.com/game/mixed/agents"
	"github.com/espalier-bt/espalier/runtime"
)

type Vec struct{ X, Y float64 }

type Radio interface{ Send() }

type Tank struct {
	Home   Vec
	Shots  int
	Ranges []int
	Radio  Radio
	Jammed bool `espalier:"-"`
	at     Vec
}

var ErrJammed = errors.New("jammed")

func (t *Tank) At() Vec      { return t.at }
func (t *Tank) SetAt(at Vec) { t.at = at }

func (t *Tank) Stop(ticks int) { t.Shots -= ticks }

func (t *Tank) Drive(from Vec, to *Vec, speed int) {
	t.at.X = from.X + float64(speed)
	to.Y = t.at.X
}

func (t *Tank) Fire(shell agents.Shell, ranges ...int) (int, error) {
	if t.Jammed {
		return 0, ErrJammed
	}
	t.Shots += int(shell) * len(ranges)
	return t.Shots, nil
}

func (t *Tank) Reload() error { return nil }

func Binding(options ...runtime.Option) runtime.Binding {
	return runtime.Bind[Tank]("Tank", options...)
}

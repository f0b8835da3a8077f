package host

import (
	"math"
	"reflect"
	"time"
)

// A game's time.Duration is a number of milliseconds to trees, like their own times.

var durationType = reflect.TypeFor[time.Duration]()

// duration is the Kind of its shape. It is no kind of Go's, so that no shortcut takes it for a plain number.
const duration = reflect.Invalid

func (c Cell) milliseconds() float64 {
	return float64(*At[time.Duration](c.At, 0)) / float64(time.Millisecond)
}

func (c Cell) setMilliseconds(ms float64) {
	*At[int64](c.At, 0) = saturated(math.Round(ms * float64(time.Millisecond)))
}

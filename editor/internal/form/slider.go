package form

import (
	"math"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
)

// A Slider goes with the entry of a number that has both bounds.
type Slider struct {
	Min, Max, Value float64
	// Decimals says how fine its steps are.
	Decimals int
}

// Step returns the distance between two of its values.
func (s *Slider) Step() float64 { return math.Pow10(-s.Decimals) }

// sliderOf gives a fraction at least a hundred steps. It returns nil where a slider would be of no use.
func sliderOf(v meta.Value, bounds meta.Range) *Slider {
	const widest = 1e6 // beyond this, bounds only repeat those of the type
	least, noLeast := strconv.ParseFloat(bounds.Min, 64)
	most, noMost := strconv.ParseFloat(bounds.Max, 64)
	if span := most - least; noLeast != nil || noMost != nil || !v.Type().Kind.IsNumber() || !(span > 0 && span <= widest) {
		return nil
	}
	s := &Slider{Min: least, Max: most, Value: max(least, min(v.Float(), most))}
	if v.Type().Kind.IsFloat() {
		s.Decimals = max(0, 2-int(math.Floor(math.Log10(most-least))))
	}
	return s
}

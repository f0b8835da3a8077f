package gen

import (
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Code is what has been generated for one tree and one struct.
type Code engine.Code

// Member says which Go field or method the code uses for a property or method.
type Member = engine.Member

// Verify loads trees, and those that they name, as [runtime.Library.Load] does. It also reports each
// that a bound struct would interpret, because there is no code for it or its code does not fit.
// A game's tests can call it to find out that an export is due.
func Verify(library *runtime.Library, trees ...string) error {
	return (*engine.Library)(library).Verify(trees)
}

package host

import "reflect"

// vector has the layout of a Go slice.
type vector struct {
	items       Pointer
	length, cap int
}

func (c Cell) vector() *vector { return At[vector](c.At, 0) }

func (c Cell) slice() reflect.Value { return reflect.NewAt(c.Shape.slice, c.At).Elem() }

// Len returns a vector's length.
func (c Cell) Len() int { return c.vector().length }

// Item returns a vector's i-th item. The index must be within the length.
func (c Cell) Item(i int) Cell {
	return c.Shape.item.Cell(c.vector().items, uintptr(i)*c.Shape.item.Go.Size())
}

// Append adds a copy of item, which may be one of the vector's own.
func (c Cell) Append(item Cell) bool {
	n := c.Len()
	c.resize(n + 1)
	return c.Item(n).Set(item)
}

// Index returns the position of the first item equal to item, or -1.
func (c Cell) Index(item Cell) int {
	for i := range c.Len() {
		if c.Item(i).Equal(item) {
			return i
		}
	}
	return -1
}

// Remove deletes the i-th item.
func (c Cell) Remove(i int) {
	last := c.Len() - 1
	for ; i < last; i++ {
		c.Item(i).reflect().Set(c.Item(i + 1).reflect())
	}
	c.resize(last)
}

// Clear empties the vector.
func (c Cell) Clear() { c.replace(0) }

// resize keeps the first n items. Those that come or go are zeroed, so that
// none shares memory with another or keeps a dead agent alive.
func (c Cell) resize(n int) {
	v := c.vector()
	if n > v.cap {
		c.slice().Grow(n - v.length)
	}
	for i := min(n, v.length); i < max(n, v.length); i++ {
		c.Item(i).reflect().SetZero()
	}
	v.length = n
}

// replace makes room for n new items. A game's slice gets new memory, since the
// game may share the old with other slices.
func (c Cell) replace(n int) {
	if !c.Shape.native {
		*c.vector() = vector{}
	}
	c.resize(n)
}

func (c Cell) setItems(from Cell) bool {
	source := *from.vector() // from may lie inside the items that are replaced
	c.replace(source.length)
	ok, item := true, from.Shape.item
	for i := range source.length {
		ok = c.Item(i).Set(item.Cell(source.items, uintptr(i)*item.Go.Size())) && ok
	}
	return ok
}

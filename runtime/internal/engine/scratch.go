package engine

import "github.com/espalier-bt/espalier/runtime/internal/host"

// scratch holds what one operation needs between reading its operands and
// finishing. Operations do not nest, so each reuses the same memory.
type scratch struct {
	// temps are indexed by shape, then by the number that the compiler gave an operand.
	temps [][]host.Pointer
	// Stacks for the call in progress.
	args     []host.Cell
	pointers []host.Pointer
	lent     [maxLent]host.Pointer
	// unsaved are values that setters must be given once the operation has written them.
	unsaved []unsaved
	// judged is a method's result on its way to the functor that judges it.
	judged   host.Cell
	draft    draft
	rankings []ranking
}

const maxLent = 8

type unsaved struct {
	setter      *host.Method
	self, value host.Pointer
}

func (s *scratch) temp(shape *host.Shape, number int) host.Cell {
	if shape.ID >= len(s.temps) || number >= len(s.temps[shape.ID]) {
		s.addTemps(shape, number)
	}
	return host.Cell{Shape: shape, At: s.temps[shape.ID][number]}
}

func (s *scratch) addTemps(shape *host.Shape, upTo int) {
	for len(s.temps) <= shape.ID {
		s.temps = append(s.temps, nil)
	}
	for len(s.temps[shape.ID]) <= upTo {
		s.temps[shape.ID] = append(s.temps[shape.ID], shape.New().At)
	}
}

// save calls the setters of the properties that the operation has written, and reports whether all accepted.
func (r *run) save() bool {
	saved := true
	for _, u := range r.unsaved {
		r.pointers = append(r.pointers[:0], u.value)
		if err := u.setter.Invoke(u.self, r.pointers, nil); err != nil {
			r.fail(err)
			saved = false
		}
	}
	r.discard()
	return saved
}

func (s *scratch) discard() {
	clear(s.unsaved)
	s.unsaved = s.unsaved[:0]
}

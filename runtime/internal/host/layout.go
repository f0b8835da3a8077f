package host

import (
	"reflect"
	"strconv"
)

// Layout packs values of any Go types into one block, which is allocated at
// once and which the garbage collector understands.
type Layout struct {
	fields []reflect.StructField
	// size counts all that was added; covered, the part that fields describe.
	// Numbers need no field of their own, only padding.
	size, covered uintptr
}

// Add makes room for a value and returns its offset.
func (l *Layout) Add(t reflect.Type) uintptr {
	align := uintptr(t.Align())
	offset := (l.size + align - 1) / align * align
	if l.size = offset + t.Size(); t.Kind() > reflect.Float64 {
		l.pad(offset)
		l.addField(t)
	}
	return offset
}

// Size returns the offset after all that has been added.
func (l *Layout) Size() uintptr { return l.size }

// AddBytes makes room for an array of size bytes, aligned for any integer.
func (l *Layout) AddBytes(size uintptr) uintptr {
	offset := l.Add(reflect.TypeFor[uint64]())
	l.size = offset + size
	return offset
}

func (l *Layout) pad(to uintptr) {
	if to > l.covered {
		l.addField(reflect.ArrayOf(int(to-l.covered), reflect.TypeFor[byte]()))
	}
}

func (l *Layout) addField(t reflect.Type) {
	l.fields = append(l.fields, reflect.StructField{Name: "F" + strconv.Itoa(len(l.fields)), Type: t})
	l.covered += t.Size()
}

// Type returns the type of the block. It is never empty, so that no two blocks share an address.
func (l *Layout) Type() reflect.Type {
	l.pad(max(l.size, 1))
	aligned := reflect.StructField{Name: "Align", Type: reflect.TypeFor[[0]uint64]()}
	return reflect.StructOf(append([]reflect.StructField{aligned}, l.fields...))
}

// Template makes blocks that start with the same values.
type Template struct {
	Layout
	block   reflect.Type
	initial []initial
}

type initial struct {
	offset uintptr
	value  Cell
}

// AddVariable makes room for a variable that starts as a copy of value.
func (t *Template) AddVariable(value Cell) uintptr {
	offset := t.Add(value.Shape.Go)
	t.StartAs(offset, value)
	return offset
}

// StartAs has a variable for which there is room start as a copy of value.
func (t *Template) StartAs(offset uintptr, value Cell) {
	if !value.reflect().IsZero() {
		t.initial = append(t.initial, initial{offset, value})
	}
}

// Finish ends the adding.
func (t *Template) Finish() { t.block = t.Type() }

// New allocates a block.
func (t *Template) New() Pointer { return t.fill(reflect.New(t.block).UnsafePointer()) }

// NewMany allocates blocks side by side. They are freed together.
func (t *Template) NewMany(count int) []Pointer {
	all, blocks := reflect.MakeSlice(reflect.SliceOf(t.block), count, count).UnsafePointer(), make([]Pointer, count)
	for i := range blocks {
		blocks[i] = t.fill(Add(all, uintptr(i)*t.block.Size()))
	}
	return blocks
}

func (t *Template) fill(block Pointer) Pointer {
	for _, i := range t.initial {
		i.value.Shape.Cell(block, i.offset).Set(i.value)
	}
	return block
}

package host

import (
	"maps"
	"reflect"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Shape says how values of a meta type lie in memory.
type Shape struct {
	Type *meta.Type
	Go   reflect.Type
	// Kind is Go's kind, kept at hand for the tick.
	Kind reflect.Kind
	// ID numbers the shapes of one Types from 0.
	ID int

	// native shapes are the runtime's own; the others are a game's types.
	native bool
	item   *Shape
	slice  reflect.Type // a vector as a Go slice
	fields []Field
	class  *Class // what a game's pointer to an agent points to
	types  *Types
}

// Field is where a value lies in a struct.
type Field struct {
	Shape  *Shape
	Offset uintptr
}

// In returns the field of the struct at base.
func (f Field) In(base Pointer) Cell { return f.Shape.Cell(base, f.Offset) }

// Cell returns the value that lies offset bytes after base.
func (s *Shape) Cell(base Pointer, offset uintptr) Cell { return Cell{s, Add(base, offset)} }

// New allocates a value that is all zero bytes.
func (s *Shape) New() Cell { return Cell{s, reflect.New(s.Go).UnsafePointer()} }

// IsScalar reports whether the value is a bool or a number of some sort.
func (s *Shape) IsScalar() bool { return s.Kind <= reflect.Float64 }

// Alike reports whether memory of one shape can be read as the other.
func (s *Shape) Alike(other *Shape) bool {
	return s == other || s.Kind == other.Kind && (s.IsScalar() || s.Kind == reflect.String)
}

var nativeTypes = map[meta.Kind]reflect.Type{
	meta.KindBool: reflect.TypeFor[bool](), meta.KindChar: reflect.TypeFor[int8](), meta.KindEnum: reflect.TypeFor[int32](),
	meta.KindInt8: reflect.TypeFor[int8](), meta.KindInt16: reflect.TypeFor[int16](),
	meta.KindInt32: reflect.TypeFor[int32](), meta.KindInt64: reflect.TypeFor[int64](),
	meta.KindUint8: reflect.TypeFor[uint8](), meta.KindUint16: reflect.TypeFor[uint16](),
	meta.KindUint32: reflect.TypeFor[uint32](), meta.KindUint64: reflect.TypeFor[uint64](),
	meta.KindFloat32: reflect.TypeFor[float32](), meta.KindFloat64: reflect.TypeFor[float64](),
	meta.KindString: reflect.TypeFor[string](), meta.KindAgent: reflect.TypeFor[Ref](),
	// A header rather than a slice type, since a struct can hold a vector of itself.
	meta.KindVector: reflect.TypeFor[vector](),
}

type shapeKey struct {
	name   string
	goType reflect.Type // nil for a native shape
}

// Native returns the shape in which the runtime itself keeps values of a type.
func (ts *Types) Native(t *meta.Type) *Shape {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	return ts.native(t)
}

func (ts *Types) newShape(t *meta.Type, goType reflect.Type) *Shape {
	s := &Shape{Type: t, Go: goType, ID: ts.shapeCount, native: goType == nil, types: ts}
	ts.shapes[shapeKey{t.Name, goType}] = s
	ts.shapeCount++
	return s
}

func (ts *Types) native(t *meta.Type) *Shape {
	// A struct that contains itself has a field of unknown type under its own name.
	if t.Kind == meta.KindUnknown {
		t = &meta.Type{Name: "?"}
	}
	if s := ts.shapes[shapeKey{name: t.Name}]; s != nil {
		return s
	}
	s := ts.newShape(t, nil)
	s.Go = nativeGoType(t)
	s.Kind = s.Go.Kind()
	switch t.Kind {
	case meta.KindVector:
		s.item = ts.native(t.Item)
		s.slice = reflect.SliceOf(s.item.Go)
	case meta.KindStruct:
		var layout Layout
		for _, f := range t.Struct.Fields {
			shape := ts.native(f.Type)
			s.fields = append(s.fields, Field{shape, layout.Add(shape.Go)})
		}
	}
	return s
}

func nativeGoType(t *meta.Type) reflect.Type {
	if goType, ok := nativeTypes[t.Kind]; ok {
		return goType
	}
	if t.Kind != meta.KindStruct {
		return reflect.TypeFor[any]() // an engine object, which trees only pass around
	}
	var layout Layout
	for _, f := range t.Struct.Fields {
		layout.Add(nativeGoType(f.Type))
	}
	return layout.Type()
}

// ShapeFor returns the shape of a game's type that stands for t, or why it cannot.
func (ts *Types) ShapeFor(t *meta.Type, goType reflect.Type) (*Shape, error) {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	return ts.bound(t, goType)
}

// bound is ShapeFor for a caller that holds the lock.
func (ts *Types) bound(t *meta.Type, goType reflect.Type) (*Shape, error) {
	key := shapeKey{t.Name, goType}
	if s := ts.shapes[key]; s != nil {
		return s, nil
	}
	s := ts.newShape(t, goType)
	if s.Kind = goType.Kind(); goType == durationType {
		s.Kind = duration
	}
	if err := ts.fill(s); err != nil {
		// The shapes of its parts may refer back to it.
		maps.DeleteFunc(ts.shapes, func(_ shapeKey, made *Shape) bool { return made.ID >= s.ID })
		return nil, err
	}
	return s, nil
}

func (ts *Types) fill(s *Shape) (err error) {
	switch kind := s.Type.Kind; {
	case kind == meta.KindVector && s.Kind == reflect.Slice:
		s.slice = s.Go
		s.item, err = ts.bound(s.Type.Item, s.Go.Elem())
		return err
	case kind == meta.KindStruct && s.Kind == reflect.Struct:
		return ts.fillFields(s)
	case kind == meta.KindAgent && s.Kind == reflect.Pointer:
		if s.class = ts.byGoType[s.Go]; s.class == nil {
			return diag.Say("the Go type %s is not bound to an agent type", s.Go.Elem().String())
		}
		if s.class.Agent.Is(s.Type.Agent) {
			return nil
		}
	case kind == meta.KindEnum && holds(s.Go, kind):
		return ts.names.checkNumbers(s.Type.Enum, s.Go)
	case holds(s.Go, kind):
		return nil
	}
	return diag.Say("the Go type %s cannot stand for %s", s.Go.String(), s.Type.Name)
}

// holds reports whether every value of a simple kind fits in a Go type.
func holds(goType reflect.Type, kind meta.Kind) bool {
	switch goKind := goType.Kind(); {
	case goType == durationType:
		return kind.IsFloat() || kind.IsSigned()
	case goKind == reflect.Int, goKind == reflect.Uint:
		// Their width varies, and they are what Go programmers reach for.
		return kind == meta.KindEnum || kind.IsInteger() && kind.IsSigned() == (goKind == reflect.Int)
	case goKind >= reflect.Int8 && goKind <= reflect.Uint64:
		signed := goKind <= reflect.Int64
		sameSign := kind.IsInteger() && kind.IsSigned() == signed && kind.Bits() <= goType.Bits()
		return kind == meta.KindEnum || kind == meta.KindChar || sameSign || kind.IsUnsigned() && kind.Bits() < goType.Bits()
	case goKind == reflect.Float32, goKind == reflect.Float64:
		return kind.IsFloat() && kind.Bits() <= goType.Bits()
	case goKind == reflect.Interface:
		return kind.IsReference() || kind == meta.KindUnknown
	case goKind == reflect.Pointer:
		return kind == meta.KindObject || kind == meta.KindUnknown
	}
	return kind == meta.KindBool && goType.Kind() == reflect.Bool || kind == meta.KindString && goType.Kind() == reflect.String
}

func (ts *Types) fillFields(s *Shape) (problems error) {
	for _, member := range s.Type.Struct.Fields {
		f, err := ts.field(&Binding{Go: s.Go}, member.Name, member.Type)
		s.fields, problems = append(s.fields, f), Join(problems, err)
	}
	return problems
}

func (ts *Types) field(b *Binding, name string, t *meta.Type) (Field, error) {
	m, ok := find(b.fields(), name)
	if !ok {
		return Field{}, diag.Say("the Go type %s has no exported field for %s", b.Go.String(), name)
	}
	shape, err := ts.bound(t, m.field.Type)
	if err != nil {
		return Field{}, diag.Say("field %s: %s", name, diag.Because(err))
	}
	return Field{shape, m.field.Offset}, nil
}

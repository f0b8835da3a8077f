package host

import (
	"bytes"
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Datum is a value on its way to another cell: as JSON, or still in its old one.
type Datum struct {
	json.RawMessage
	Live Cell
}

// Handle is how JSON refers to an agent or an object. One field is set.
type Handle struct {
	// Name is the game's own.
	Name     string `json:"name,omitempty"`
	Agent    uint64 `json:"agent,omitempty"`
	Instance string `json:"instance,omitempty"`
	// Stub counts from 1.
	Stub  int   `json:"stub,omitempty"`
	Label Label `json:"label,omitempty"`
}

// Referent is what a reference points to. Object is nil for a stub, and Ref null for what is no agent.
type Referent struct {
	Ref    Ref
	Object any
}

// Referent returns what the reference points to.
func (r Ref) Referent() Referent {
	if r.Self == nil {
		return Referent{}
	}
	return Referent{r, r.Class.Object(r.Self)}
}

// IsStub reports whether it is an agent with no struct.
func (r Referent) IsStub() bool { return r.Object == nil && r.Ref.Self != nil }

// Encoder writes values as JSON. It gives the handle of what a reference points to.
type Encoder func(Referent) (Handle, error)

// rawText is how a string that is not UTF-8 is written.
type rawText struct {
	Bytes []byte `json:"bytes"`
}

// Encode returns a value as JSON: enums by name, structs as objects, references as handles.
func (e Encoder) Encode(c Cell) (json.RawMessage, error) {
	switch kind := c.Shape.Type.Kind; {
	case c.Shape.IsScalar():
		return encodeScalar(c)
	case kind == meta.KindString && !utf8.ValidString(c.Text()):
		return json.Marshal(rawText{[]byte(c.Text())})
	case kind == meta.KindString:
		return json.Marshal(c.Text())
	case c.textual() != nil:
		return json.Marshal(c.textual())
	case kind == meta.KindStruct:
		return e.encodeFields(c)
	case kind == meta.KindVector:
		return e.encodeList(c.Len(), c.Item)
	case c.Shape.Kind == reflect.Array:
		return e.encodeList(c.Shape.Go.Len(), c.element)
	case c.Shape.Kind == reflect.Map:
		return e.encodeEntries(c)
	}
	referent := c.Referent()
	if referent.Object == nil && referent.Ref.Self == nil {
		return json.Marshal(nil)
	}
	if label, ok := referent.Object.(Label); ok {
		return json.Marshal(Handle{Label: label})
	}
	handle, err := e(referent)
	if err != nil {
		return nil, err
	}
	return json.Marshal(handle)
}

func encodeScalar(c Cell) (json.RawMessage, error) {
	switch kind := c.Shape.Type.Kind; {
	case c.Shape.Kind == duration:
		return json.Marshal(c.reflect().Int())
	case kind == meta.KindBool:
		return json.Marshal(c.Int() != 0)
	case kind == meta.KindEnum && c.Value().Text() != "":
		return json.Marshal(c.Value().Text())
	case kind.IsUnsigned():
		return json.Marshal(uint64(c.Int()))
	case !kind.IsFloat():
		return json.Marshal(c.Int())
	case math.IsInf(c.Float(), 0), math.IsNaN(c.Float()):
		return json.Marshal(strconv.FormatFloat(c.Float(), 'g', -1, 64))
	}
	return strconv.AppendFloat(nil, c.Float(), 'g', -1, c.Shape.Go.Bits()), nil
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// textual returns a game's struct that can write itself, such as a time.Time, or nil.
func (c Cell) textual() textual {
	if c.Shape.native || c.Shape.Kind != reflect.Struct {
		return nil
	}
	text, _ := c.reflect().Addr().Interface().(textual)
	return text
}

func (e Encoder) encodeFields(c Cell) (json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	for i, field := range c.Shape.Type.Struct.Fields {
		var err error
		if fields[field.Name], err = e.Encode(c.Field(i)); err != nil {
			return nil, diag.Say("field %s: %s", field.Name, diag.Because(err))
		}
	}
	return json.Marshal(fields)
}

func (e Encoder) encodeList(length int, item func(int) Cell) (json.RawMessage, error) {
	items := make([]json.RawMessage, length)
	for i := range items {
		var err error
		if items[i], err = e.Encode(item(i)); err != nil {
			return nil, err
		}
	}
	return json.Marshal(items)
}

// encodeEntries writes a Go map as sorted pairs.
func (e Encoder) encodeEntries(c Cell) (json.RawMessage, error) {
	if c.reflect().IsNil() {
		return json.Marshal(nil)
	}
	entries := []json.RawMessage{}
	for key, value := range c.reflect().Seq2() {
		pair := c.newEntry()
		pair[0].reflect().Set(key)
		pair[1].reflect().Set(value)
		entry, err := e.encodeList(len(pair), func(i int) Cell { return pair[i] })
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
	return json.Marshal(entries)
}

func (c Cell) newEntry() [2]Cell {
	return [2]Cell{c.Shape.types.Plain(c.Shape.Go.Key()).New(), c.Shape.types.Plain(c.Shape.Go.Elem()).New()}
}

// element returns the i-th element of a Go array.
func (c Cell) element(i int) Cell {
	item := c.Shape.Go.Elem()
	return c.Shape.types.Plain(item).Cell(c.At, uintptr(i)*item.Size())
}

// Plain returns the shape of any Go type, unexported fields included.
func (ts *Types) Plain(goType reflect.Type) *Shape {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	return ts.plain(goType)
}

// Referent returns what an agent reference or an object points to.
func (c Cell) Referent() Referent {
	if c.Shape.Type.Kind == meta.KindAgent && c.Shape.Kind != reflect.Interface {
		return c.Ref().Referent()
	}
	object := c.object()
	if !object.IsValid() {
		return Referent{}
	}
	if stub, ok := object.Interface().(Ref); ok {
		return Referent{Ref: stub}
	}
	return Referent{c.Shape.types.refOf(object), object.Interface()}
}
